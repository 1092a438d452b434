"""A sentence starts with whoever acted, or else is about the object."""

import pytest

LUR, WALL = "lur-asko --weight 8", "lur-asko --kind wall --critical 10"
STAR, GAFT = "deadstar --condition 20 --dt 5", "gaft --toughness normal"
PHASE = "eclipse-phase --kind structure --rating 50 --wound-threshold 5"
MON = "pokemon --equipment held-item --tier 1 --break-dc 12"


@pytest.mark.parametrize(
    ("setup", "command", "said"),
    [
        (LUR, "attack urn 17", "Urn takes 17 damage, and is disabled."),
        (LUR, "attack urn 3 --with axe", "Urn takes 3 damage from the axe, and still works."),
        (LUR, "attack urn 3 --by Kit", "Kit deals 3 damage to Urn: it still works."),
        (LUR, "attack urn 0", "Urn takes no damage."),
        (LUR, "attack urn --miss --with axe", "A miss with the axe leaves Urn untouched."),
        (
            f"{LUR} --holder {{Kit}}",
            "attack urn 35",
            "Urn takes 35 damage, and is disabled; {Kit} takes 3 damage.",
        ),
        (WALL, "attack urn 9", "Urn is hit for 9 damage, but holds."),
        (WALL, "attack urn 10 --hole-roll 7", "A hole is blown in Urn: passage size 7."),
        (STAR, "attack urn 8", "Urn takes 3 damage, and drops to Condition 17."),
        (STAR, "attack urn 1 --demolish", "Urn is hit; its DT is shredded to 3."),
        (STAR, "bust urn 12", "Urn busts and takes 12 damage: it malfunctions at Condition 8."),
        (STAR, "fall urn 1", "Urn falls 1 unit and takes no damage."),
        (PHASE, "attack urn 10", "Urn takes 10 damage, and suffers 2 wounds, leaving 2 holes."),
        (GAFT, "attack urn 1 --roll 5", "Urn takes a hit, and has cosmetic damage."),
        (GAFT, "break urn", "Urn is broken on purpose."),
        (MON, "break urn --check 1", "Urn does not break."),
        (MON, "break urn --check 12", "Urn gives way, and is broken."),
    ],
)
def test_a_sentence_reads_aloud(wreck, setup, command, said):
    game, stats = setup.split(" ", 1)
    wreck(f"init Test --game {game}")
    wreck(f"add Urn {stats}")
    assert wreck(command)["summary"] == said
