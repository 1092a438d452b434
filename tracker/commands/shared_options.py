"""Options that several commands have. Each call declares a new attrs field."""

from functools import partial

from attrs import evolve

from tracker.inputs.options import option
from tracker.inputs.value_types import (
    ENTRY,
    ENTRY_OR_LAST,
    LABEL,
    MONEY,
    OBJECT,
    ROOM,
    SHIP,
    TAG,
    TEXT,
    WEAPON,
    WHO,
)

object_argument = partial(
    option,
    "The object's name, the start of a word in it, or id:N.",
    OBJECT,
    argument=True,
    required=True,
)
group_argument = partial(
    option,
    "An object, or a group such as `drone 1-6`, `drone*`, `holder:kara` or `tag:cave`.",
    OBJECT,
    argument=True,
    required=True,
)
entry_argument = partial(
    option, "The entry's number, or `last`.", ENTRY_OR_LAST, argument=True, required=True
)
money_argument = partial(option, "How much.", MONEY, argument=True, required=True)
text_argument = partial(option, "The words to keep.", TEXT, argument=True, required=True)

by_option = partial(option, "Who does it.", WHO, prominent=True)
with_option = partial(option, "The weapon.", WEAPON, prominent=True)
miss_option = partial(option, "It missed: no DAMAGE is needed.", default=False)
unseen_option = partial(option, "Players see the hit, but not --by or --with.", default=False)
cost_option = partial(option, "What was paid, in place of the rule's price.", MONEY, prominent=True)
holder_option = partial(option, "Who carries or owns it.", WHO, prominent=True)
value_option = partial(option, "What it is worth.", MONEY, prominent=True)
part_of_option = partial(
    option, "The ship or structure that it belongs to.", SHIP, aliases=("ship",)
)
vital_option = partial(option, "Its ship is disabled or destroyed when it is.")
room_option = partial(option, "The room that it is in.", ROOM, prominent=True)
concealed_option = partial(option, "Hidden, and it stays so when its room or group is revealed.")
gm_note_option = partial(option, "A remark on it for the GM alone, such as a lock's DC.", TEXT)
in_option = partial(option, "The container that it is in, whose holder it takes.", OBJECT)
tag_option = partial(option, "An encounter or a side, for the group tag:TAG.", TAG, ())
paid_by_option = partial(
    option, "Who pays, if not the object's holder. `nobody` makes it free.", WHO
)
all_option = partial(
    option,
    "Also the other entries of the same command.",
    default=False,
    stored=False,
    prominent=True,
)
hidden_option = partial(option, "Keep it out of everything that players see.", prominent=True)
secret_stats_option = partial(option, "Players see its status and passages, but no numbers.")
appears_as_option = partial(
    option, "The only name that players know it by. Its stats are secret too.", LABEL
)
unset_option = partial(
    option, "Clear this option's value.", evolve(LABEL, metavar="OPTION"), (), stored=False
)
dispute_option = partial(
    option, "Settle this open dispute; --note is the decision.", ENTRY, stored=False
)
seat_option = partial(
    option, "Act as this member of the party, who knows no secret.", WHO, stored=False
)
