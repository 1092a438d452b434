# Installs Wine and Windows' own Python, which is kept in the user's cache, and defines
# `windows PROGRAM ARGUMENTS`, `windows_venv FOLDER` and `apt_install PACKAGES`.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/wreckage/windows
export WINEPREFIX=$cache/wine WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml=' # or Wine offers to download .NET and a browser
export WINEPATH=Z:$cache/python/Library/bin # where conda keeps Python's DLLs
export LC_ALL=C.UTF-8 TZ=UTC PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONDONTWRITEBYTECODE PYTHONUTF8 # a file is to be in Windows' code page by default

# Root gives up its right to every file, or none would be read-only.
((EUID)) || ordinary=(setpriv --inh-caps=-all --bounding-set=-dac_override)

windows() { # under Wine, Python starts only if its output is a pipe
    "${ordinary[@]}" wine "$@" < /dev/null 2>&1 | cat
}

windows_venv() {
    [[ -f $1/Scripts/pip.exe ]] || windows "$cache/python/python.exe" -m venv "$1"
}

apt_install() {
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" > /dev/null
}

command -v wine > /dev/null || apt_install wine wine64
if [[ ! -f $cache/python/python.exe ]]; then # Python 3.12 needs a call that Wine 8 lacks
    micromamba create -q -y -p "$cache/python" -c conda-forge --platform win-64 python=3.11
fi
"${ordinary[@]}" wine winecfg -v win10 &> /dev/null # its desktop would keep a pipe open

# Wine 8 lacks Windows 10's source of random bytes, without which the reader of workbooks does not
# load. This DLL only forwards to the older one.
printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' > "$cache/random.def"
ld -m i386pep --shared -e 0 "$cache/random.def" -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
