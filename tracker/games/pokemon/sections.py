"""Sections of a large object: panels of another substance, and tunnels."""

from decimal import Decimal

from attrs import evolve

from events.codec import plain
from events.errors import Refusal
from projections.names import name_key
from projections.ruleset import Trace
from tracker.games.pokemon.catalogue import Substance
from tracker.games.pokemon.objects import RULES, Harm, House, Section, State, clamp_to_hp

SECTION = RULES.reading(
    "sections",
    "A section has the HP of its own thickness, and at 0 is a way through. We keep its damage"
    " apart from the whole's, and give it no more HP than the whole.",
    "Section {section}, {thickness} m thick: {before} HP less {dealt} leaves {after}.",
).untold
PANEL = RULES.reading(
    "panels",
    "A section may be of another substance, as a bus's window is. We give it that substance's HP,"
    " DR, type and class for good, neither hardened nor weakened.",
    "Section {section} is a panel of {substance}.",
)
TUNNEL = RULES.reading(
    "tunnels",
    "We take one section for a way through, however thick the object is.",
    "Past it lie {beyond} m more, {outcome}.",
    house_rule="tunnels",
).untold

SECTION_THICKNESS = Decimal(1)


def targeted(
    obj: State,
    name: str | None,
    thickness: Decimal | None,
    substance: Substance | None,
    trace: Trace[House],
) -> Section | None:
    """The section that an attack names, as it is before the hit."""
    if name is None:
        if thickness is not None or substance:
            trace.refuse_if_new(
                "--thickness and --substance count only with --section.",
                "name the --section, or leave them out to hit the whole.",
                "missing",
                field="section",
            )
        return None
    if not obj.stats.made_of:
        raise Refusal(
            f"{obj.name} is not made of a substance, so it has no sections.",
            "attack the whole, or `set` its --substance.",
            field="section",
        )
    if substance == "energy":
        raise Refusal(
            "A panel cannot be of energy, which has no type of its own.",
            "`add` it as an object of its own, with a --type.",
            field="substance",
        )
    known = next((s for s in obj.harm.sections if name_key(s.name) == name_key(name)), None)
    if known is None:
        return Section(name, SECTION_THICKNESS if thickness is None else thickness, panel=substance)
    if known.opened_in:
        raise Refusal(
            f"Section {known.name} of {obj.name} is already open.",
            "name another --section, or attack the whole.",
            field="section",
        )
    if substance not in {None, known.panel or obj.stats.made_of}:
        trace.warn(f"Section {known.name} keeps the substance that it had at its first hit.")
    is_last_layer = known.dug is not None and not known.depth_beyond(obj.stats)  # may be thinner
    if thickness not in {None, known.thickness} and not is_last_layer:
        trace.warn(f"Section {known.name} keeps the thickness that its first hit gave it.")
    return known


def hit(obj: State, section: Section, dealt: int, trace: Trace[House]) -> tuple[Harm, str]:
    """The harm after one section loses `dealt` HP, and the outcome in a few words."""
    name, thickness = section.name, section.thickness
    before = section.full_hp(obj.stats) - section.damage
    after = max(before - dealt, 0)
    trace.step(SECTION, section=name, thickness=thickness, before=before, dealt=dealt, after=after)
    sections = {each.name: each for each in obj.harm.sections}
    sections[name] = evolve(section, damage=section.damage + dealt)
    harm = clamp_to_hp(obj.stats, evolve(obj.harm, sections=tuple(sections.values())), trace)
    if after:
        return harm, f"section {name} has {after} HP left"
    if beyond := section.depth_beyond(obj.stats):
        if trace.house.tunnels == "full-depth":
            trace.step(TUNNEL, beyond=beyond, outcome="so the next layer takes its name")
            return harm, f"a layer of section {name} is dug, with {plain(beyond)} m to go"
        trace.step(TUNNEL, beyond=beyond, outcome="but one section is a way through")
        trace.warn(
            f"{obj.name} goes on for {plain(beyond)} m more, but one section counts as a way"
            " through. To dig layer by layer, use `house-rule tunnels full-depth`."
        )
    return harm, f"section {name} is open"
