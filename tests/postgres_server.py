"""A throwaway PostgreSQL and PgBouncer on loopback.

`python -m tests.postgres_server COMMAND...` runs a command with a server's URL in
`WRECK_TEST_SERVER`. That is for the tests under Wine, which cannot start one.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

PASSWORD = "hunter2-s3cret"  # noqa: S105 - of a server that lives for one test run


def postgres_programs():
    """The folder that holds `initdb`: on PATH, or where Debian puts it."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    found = shutil.which("initdb", path=os.pathsep.join([*debian, os.environ["PATH"]]))
    return found and Path(found).parent


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@contextmanager
def postgres(programs):
    """Run a server, never as root, and give its URL."""
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, capture_output=True)

        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)
        run(
            "initdb",
            "-U",
            "gm",
            "--pwfile=password",
            "-A",
            "md5",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        )
        port = free_port()
        options = f"-h 127.0.0.1 -p {port} -k {folder} -c fsync=off -c autovacuum=off"
        run("pg_ctl", "-l", "log", "-o", options, "-w", "start")
        try:
            yield f"postgresql://gm:{PASSWORD}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "-w", "stop")


def pgbouncer_program():
    return shutil.which("pgbouncer", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))


@contextmanager
def pgbouncer(server):
    """Run a pooler in transaction mode, whose clients all share one session, and give its URL."""
    user, port = "nobody" if os.geteuid() == 0 else None, free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "users").write_text(f'"gm" "{PASSWORD}"\n')
        Path(folder, "settings").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={urlsplit(server).port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = plain\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 1\n"
        )
        if user:
            shutil.chown(folder, user)
        command = [pgbouncer_program(), "settings"]
        with subprocess.Popen(command, user=user, cwd=folder, stderr=subprocess.PIPE) as pooler:
            try:
                assert any(b"process up" in line for line in pooler.stderr)
                yield f"postgresql://gm:{PASSWORD}@127.0.0.1:{port}/postgres"
            finally:
                pooler.kill()


if __name__ == "__main__":
    with postgres(postgres_programs()) as url:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"WRECK_TEST_SERVER": url}))
