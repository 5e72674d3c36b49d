"""Live events in words, for the terminal, the page and the saved video alike."""

from collections.abc import Iterable, Mapping

from scoring.events import ChangeTwenties, Corrected, Overrule, RoundEvent, ShotEvent
from scoring.position import Action, Status, clock
from scoring.round_log import Entry
from scoring.rules import Call
from scoring.totals import SideTotal

CALLS: dict[Call, str] = {
    Call.VALID: "a fair shot",
    Call.MISS: "a miss, no opposing disc was struck",
    Call.CAROM: "a carom, it struck a peg first",
    Call.COMBINATION: "a combination, it struck its own colour first",
    Call.HIDDEN: "hidden, nothing reached the 15",
    Call.BOUNCE_BACK: "a disc bounced back from the shooting line",
    Call.UNSURE: "too quick or too close to call",
}
_CORRECTIONS = {
    Action.ADD: "adding a disc",
    Action.REMOVE: "removing a disc",
    Action.MOVE: "moving a disc",
    Action.RECOLOR: "changing a disc's side",
    Action.DECIDE: "changing a disc's value",
    Action.DISMISS: "dismissing a doubt",
}


def totals_caption(sides: Iterable[SideTotal], names: Mapping[str, str] | None = None) -> str:
    """`names` are the sides', by colour."""
    return ", ".join(f"{(names or {}).get(side.color, side.color)} {side.total}" for side in sides)


def shot_caption(shot: ShotEvent, player: str | None = None) -> str:
    color, ruling = shot.record.color, shot.ruling
    who = f"Foul by {player or color}" if ruling.foul else player or color.capitalize()
    call = "as the players called it" if shot.overruled else CALLS[ruling.call]
    caption = f"{who}: {', '.join((call, *shot.notes))}."
    lift = ", ".join(
        f"{path.color} {'20' if path.sunk else clock(path.end_mm)}"
        for path in ruling.to_ditch
        if path.end_mm
    )
    return f"{caption} To the ditch: {lift}." if lift else caption


def round_caption(event: RoundEvent) -> str:
    what = "Round corrected" if event.amended else "Round over"
    review = f" For review: {event.position.message}" if event.status is Status.REVIEW else ""
    return f"{what}: {totals_caption(event.position.sides)}.{review}"


def undo_caption(entry: Entry) -> str:
    """What dropping something that a person said would do."""
    match entry.happening:
        case ChangeTwenties(color, by):
            return f"Undo {'adding' if by > 0 else 'striking'} a 20 for {color}"
        case Overrule(foul):
            return f'Undo "{"It was a foul" if foul else "Not a foul"}"'
        case Corrected(correction):
            return f"Undo {_CORRECTIONS[correction.action]}"
    return "Undo ending the round"
