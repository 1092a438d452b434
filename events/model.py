"""The events, and the entry that carries one into the log.

These classes are the stored format: a field's name and default never change once released. They
check nothing across fields, because an amendment may combine fields in any way and replay must
still read the result. What belongs to one game is kept under `game`, in its stored form.
"""

from decimal import Decimal
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from attrs import NOTHING, field, frozen

FORMAT = 1

Fields: TypeAlias = dict[str, Any]
"""Named values in their stored (JSON) form."""

REFERENCE = "reference"
"""The key of a `Reference` in a field's metadata."""


class Reference(NamedTuple):
    """The events that a field may refer to, and what an error message calls them.

    If `to` is empty, the number is not checked: it may be the entry's own, or a user's slip.
    """

    to: tuple[type, ...] = ()
    noun: str = "entry"


def ref(*to: type, noun: str = "entry", default: object = NOTHING) -> Any:
    """Declare a field that holds the number of an earlier entry, or a tuple of such numbers."""
    return field(default=default, metadata={REFERENCE: Reference(to, noun)})


Fate: TypeAlias = Literal["rerolled", "exploded", "dropped", "raised", "lowered"]


@frozen
class FaceMark:
    """What became of the face at an index of a roll's `faces`. `to` is its die's new value."""

    index: int
    fate: Fate
    to: int | None = None

    def __str__(self) -> str:
        return self.fate if self.to is None else f"{self.fate} to {self.to}"


@frozen
class Comparison:
    """The faces that a modifier such as `ro<3` was taken to mean, if it meant any."""

    modifier: str
    low: int | None = None
    high: int | None = None

    def __str__(self) -> str:
        if self.low is None:
            return f"{self.modifier} means no face"
        if self.high == self.low:
            return f"{self.modifier} means {self.low}"
        word = "or" if self.high == self.low + 1 else "to"
        return f"{self.modifier} means {self.low} {word} {self.high}"


@frozen
class Roll:
    """A number that came from dice. Without `dice`, the players rolled real ones.

    `dice` never has labels. If any were typed, `labelled` is the same notation with them.
    """

    total: int
    dice: str | None = None
    faces: tuple[int, ...] = ()
    marks: tuple[FaceMark, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    labelled: str | None = None

    def __str__(self) -> str:
        if (notation := self.labelled or self.dice) is None:
            return str(self.total)
        if not self.faces:
            return f"{notation} = {self.total}"
        fates: dict[int, list[str]] = {}
        for mark in self.marks:
            fates.setdefault(mark.index, []).append(str(mark))
        faces = ", ".join(
            f"{face} {' and '.join(fates[index])}" if index in fates else str(face)
            for index, face in enumerate(self.faces)
        )
        return f"{notation} [{'; '.join([faces, *map(str, self.comparisons)])}] = {self.total}"


@frozen(kw_only=True)
class Event:
    """Something that a command records. `type` is that command's name, and `kind` its category."""

    type: ClassVar[str]
    kind: ClassVar[Literal["opening", "story", "correction", "remark"]]

    @property
    def command(self) -> str:
        """The command that records this event."""
        return getattr(self, "verb", None) or self.type


@frozen(kw_only=True)
class Init(Event):
    """The start of a campaign. `file` is the text of its game, if that is written as a file."""

    type = "init"
    kind = "opening"
    format: int
    id: str
    name: str
    game: str
    file: str | None = None


@frozen(kw_only=True)
class Story(Event):
    """Something that happened in the game. The state is the replay of these alone."""

    kind = "story"


@frozen(kw_only=True)
class CorrectionEvent(Event):
    """A change to earlier entries: it amends or cancels them."""

    kind = "correction"


@frozen(kw_only=True)
class Remark(Event):
    """Something on record that changes no object."""

    kind = "remark"


@frozen(kw_only=True)
class NewObject(Story):
    """The base of `Add`, by which its own fields can refer to another `add`."""


def _object_ref(default: object = NOTHING) -> Any:
    return ref(NewObject, noun="`add`", default=default)


@frozen(kw_only=True)
class Add(NewObject):
    """A new object, whose id is the entry's number.

    `verb` is set if a game's verb adds it, and `source` if its pieces come from another stack.
    `as_known` is for fields that were copied from something secret: it has what players are told
    in their place, with null for nothing. With `unrated`, it may lack stats that its game needs.
    """

    type = "add"
    name: str
    holder: str | None = None
    value: Decimal | None = None
    part_of: str | None = None
    hidden: bool = False
    verb: str | None = None
    game: Fields = field(factory=dict)
    qty: int = 1
    in_: int | None = _object_ref(None)
    tag: tuple[str, ...] = ()
    paid: Decimal | None = None
    paid_by: str | None = None
    source: int | None = _object_ref(None)
    secret_stats: bool = False
    appears_as: str | None = None
    as_known: Fields = field(factory=dict)
    unrated: bool = False
    vital: bool = False
    room: str | None = None
    concealed: bool = False
    gm_note: str | None = None
    ship_pays: bool = False
    """In any event: its ship is not the party's, and pays unless a holder or `paid_by` does."""


@frozen(kw_only=True)
class ObjectEvent(Story):
    """A story event that names one existing object."""

    object: int = _object_ref()


@frozen(kw_only=True)
class Set(ObjectEvent):
    """Changes the fields that it gives, and puts those in `unset` back to their defaults.

    `as_known` is as in `Add`.
    """

    type = "set"
    name: str | None = None
    holder: str | None = None
    value: Decimal | None = None
    part_of: str | None = None
    hidden: bool | None = None
    unset: tuple[str, ...] = ()
    verb: str | None = None
    game: Fields = field(factory=dict)
    qty: int | None = None
    in_: int | None = _object_ref(None)
    tag: tuple[str, ...] = ()
    secret_stats: bool | None = None
    appears_as: str | None = None
    as_known: Fields = field(factory=dict)
    vital: bool | None = None
    room: str | None = None
    concealed: bool | None = None
    gm_note: str | None = None


@frozen(kw_only=True)
class Give(Set):
    """A `set` of the holder."""

    type = "give"


@frozen(kw_only=True)
class Put(Set):
    """A `set` of the container."""

    type = "put"


@frozen(kw_only=True)
class Reveal(Set):
    """A `set` of `hidden` to false, which also clears `secret_stats` and `appears_as`.

    With `history`, that holds for the object's past too. With `at_a_glance`, those two stay.
    """

    type = "reveal"
    history: bool = False
    at_a_glance: bool = False


@frozen(kw_only=True)
class Hide(Set):
    """A `set` of `hidden` to true."""

    type = "hide"


@frozen(kw_only=True)
class Use(ObjectEvent):
    """Takes pieces from a stack. With `split`, the batch's next entry puts them in another.

    With `whole`, a stack that has no piece left is gone.
    """

    type = "use"
    qty: int = 1
    split: bool = False
    whole: bool = False


@frozen(kw_only=True)
class Gain(ObjectEvent):
    """Adds pieces to a stack. `source` is set if they come from another."""

    type = "gain"
    qty: int = 1
    source: int | None = _object_ref(None)
    paid: Decimal | None = None
    paid_by: str | None = None
    ship_pays: bool = False


@frozen(kw_only=True)
class Sell(ObjectEvent):
    """Sells `qty` pieces of a stack, or else the whole object. `price` is for all that is sold."""

    type = "sell"
    price: Decimal | None = None
    qty: int | None = None
    paid_to: str | None = None
    ship_pays: bool = False


@frozen(kw_only=True)
class Remove(ObjectEvent):
    type = "remove"


@frozen(kw_only=True)
class Attack(ObjectEvent):
    type = "attack"
    damage: Roll | None = None
    by: str | None = None
    with_: str | None = None
    miss: bool = False
    game: Fields = field(factory=dict)
    unseen: bool = False

    @property
    def amount(self) -> int:
        return self.damage.total if self.damage else 0


@frozen(kw_only=True)
class RepairEvent(ObjectEvent):
    """With `restore`, that much damage is put back in place of the game's own repair.

    With `as_ship`, it is part of a `ship-repair`, on the object that has the ship's name.
    """

    type = "repair"
    restore: Roll | None = None
    by: str | None = None
    cost: Decimal | None = None
    game: Fields = field(factory=dict)
    paid_by: str | None = None
    as_ship: bool = False
    ship_pays: bool = False


@frozen(kw_only=True)
class Act(ObjectEvent):
    """One of a game's own verbs."""

    type = "act"
    verb: str
    by: str | None = None
    game: Fields = field(factory=dict)


@frozen(kw_only=True)
class Open(ObjectEvent):
    type = "open"
    by: str | None = None


@frozen(kw_only=True)
class Close(ObjectEvent):
    type = "close"
    by: str | None = None


@frozen(kw_only=True)
class Override(ObjectEvent):
    type = "override"
    damage: int | None = None
    status: Literal["intact", "disabled", "destroyed"] | None = None


@frozen(kw_only=True)
class Rest(Story):
    """It is of the objects of each `holder` and `ship` or, if there are none, of all."""

    type = "rest"
    hours: Decimal = Decimal(4)
    holder: tuple[str, ...] = ()
    ship: tuple[str, ...] = ()
    game: Fields = field(factory=dict)
    ship_pays: bool = False


@frozen(kw_only=True)
class ShipRepair(Story):
    type = "ship-repair"
    ship: str
    cost: Decimal | None = None
    game: Fields = field(factory=dict)
    paid_by: str | None = None
    ship_pays: bool = False


@frozen(kw_only=True)
class Transfer(Story):
    """Money that moves by itself, and not for an object. A payer of `None` is the party."""

    money: Decimal


@frozen(kw_only=True)
class Earn(Transfer):
    type = "earn"
    paid_to: str | None = None


@frozen(kw_only=True)
class Pay(Transfer):
    """Without `paid_to`, the money goes to no purse."""

    type = "pay"
    paid_by: str | None = None
    paid_to: str | None = None


@frozen(kw_only=True)
class Share(Transfer):
    """`coin` is the worth of the smallest coin, which cannot be divided."""

    type = "share"
    paid_by: str | None = None
    among: tuple[str, ...]
    coin: Decimal

    @property
    def each(self) -> Decimal:
        """What each of those `among` gets."""
        divisor = self.coin * len(self.among)
        return self.money // divisor * self.coin if divisor else Decimal(0)


@frozen(kw_only=True)
class RuleChange(Story):
    """A change to the rules, which holds from its place on."""

    type = "house-rule"


@frozen(kw_only=True)
class HouseRule(RuleChange):
    name: str
    value: str


@frozen(kw_only=True)
class SeatRule(HouseRule):
    """The house rule `seats`, which every game has and no rule of a game reads."""


@frozen(kw_only=True)
class FileChange(RuleChange):
    """Puts another game file in force. `id` and `file` are as `game` and `file` in `Init`."""

    id: str
    file: str


@frozen(kw_only=True)
class Session(Story):
    type = "session"
    number: int
    title: str | None = None


@frozen(kw_only=True)
class Party(Story):
    """Names the holders who are the party from here on. Replay does not read it."""

    type = "party"
    who: tuple[str, ...]


@frozen(kw_only=True)
class Amend(CorrectionEvent):
    """Gives story entry `target` new `fields`, and clears those in `unset`."""

    type = "amend"
    target: int = ref(Story, noun="story entry")
    fields: Fields = field(factory=dict)
    unset: tuple[str, ...] = ()


@frozen(kw_only=True)
class Cancel(CorrectionEvent):
    """While this stands, its targets do not."""

    targets: tuple[int, ...] = ref(
        Story, CorrectionEvent, Remark, noun="entry that can be cancelled"
    )


@frozen(kw_only=True)
class Void(Cancel):
    type = "void"


@frozen(kw_only=True)
class Undo(Cancel):
    type = "undo"


@frozen(kw_only=True)
class Redo(Cancel):
    type = "redo"


@frozen(kw_only=True)
class Rewind(Cancel):
    type = "rewind"
    to: int = ref(Event)


@frozen(kw_only=True)
class Note(Remark):
    type = "note"
    text: str


@frozen(kw_only=True)
class DisputeEvent(Remark):
    type = "dispute"
    text: str
    target: int = ref(Event)
    by: str | None = None


@frozen(kw_only=True)
class Resolve(Remark):
    """Settles the dispute that `LogEntry.settles` names."""

    type = "resolve"
    text: str


@frozen(kw_only=True)
class Propose(Remark):
    """A player's command, called `name`, that waits for the GM.

    `values` has its options as they were typed, but for those that name objects. `rolls` has the
    dice that it rolled.
    """

    type = "propose"
    name: str
    objects: tuple[int, ...] = _object_ref(())
    in_: int | None = _object_ref(None)
    like: int | None = _object_ref(None)
    values: Fields = field(factory=dict)
    rolls: tuple[Roll, ...] = ()


@frozen(kw_only=True)
class Decision(Remark):
    """Closes a proposal."""

    target: int = ref(Propose, noun="proposal")


@frozen(kw_only=True)
class Approve(Decision):
    """It is the last of a batch whose other entries are what was proposed."""

    type = "approve"


@frozen(kw_only=True)
class Decline(Decision):
    type = "decline"


@frozen(kw_only=True)
class Visibility(Remark):
    """Says whether players get the words of entry `target`. The last that stands decides.

    It is a remark, so that no rewind takes it back.
    """

    target: int = ref(Story, CorrectionEvent, Remark, noun="entry that can be hidden")


@frozen(kw_only=True)
class HideEntry(Visibility):
    type = "hide-entry"


@frozen(kw_only=True)
class RevealEntry(Visibility):
    type = "reveal-entry"


@frozen(kw_only=True)
class Refund:
    """Money given back to `who` (`None`: the party's purse) on one entry; negative if paid in."""

    entry: int = ref()
    who: str | None = None
    amount: Decimal


@frozen(kw_only=True)
class Settle(Remark):
    """Records that refunds have been paid."""

    type = "settle"
    refunds: tuple[Refund, ...]


@frozen(kw_only=True)
class MergeOrigin:
    """Where a merged entry came from: the name of that copy, and its number and hash there.

    Later merges leave it as it is, so the hash identifies the entry in every copy.
    """

    copy: str
    number: int
    hash: str


Words: TypeAlias = Literal["by", "with", "labels", "note", "title", "text"]
"""The parts of an entry that hold free text. `labels` are those of all its dice."""


@frozen(kw_only=True)
class Withheld:
    """Words that players do not get until they know `object`, which the words name.

    If a secret entry gave the object that name, it is `name`, and they must know that too. If the
    words have only a name that it may share, such as its holder's, that is `shared`, and any other
    object that players know by it will do.
    """

    words: Words
    object: int = ref()
    name: str | None = None
    shared: str | None = None


@frozen(kw_only=True)
class LogEntry:
    """An event, with when, by whom and how it was recorded.

    `batch` is the first entry of the command that wrote it. `result` is what the players were told:
    a record for later disputes, which replay never reads. `by_player` marks what a player wrote
    or proposed, since any text can be a GM's `author`.
    """

    number: int
    time: str
    author: str
    batch: int = ref()
    event: Event
    after: int | None = ref(Init, Story, noun="story entry", default=None)
    settles: int | None = ref(DisputeEvent, noun="dispute", default=None)
    note: str | None = None
    secret: bool = False
    withheld: tuple[Withheld, ...] = ()
    by_player: bool = False
    result: Fields = field(factory=dict)
    origin: MergeOrigin | None = None


ChangesOthers: TypeAlias = CorrectionEvent | Visibility
"""The events after which earlier entries must be replayed."""

TRANSFERS = (Earn.type, Pay.type, Share.type)

OnManyObjects: TypeAlias = Rest | ShipRepair | FileChange
"""The events that change objects without naming them."""


def object_id(number: int, event: Event) -> int | None:
    """The one object that the event of entry `number` names or creates, if there is one."""
    if isinstance(event, ObjectEvent):
        return event.object
    return number if isinstance(event, Add) else None
