"""Live events in words, for the terminal, the page and the saved video alike."""

from typing import Any

from scoring.position import clock

_CALLS = {
    "valid": "a fair shot",
    "miss": "a miss, no opposing disc was struck",
    "carom": "a carom, it struck a peg first",
    "combination": "a combination, it struck its own colour first",
    "hidden": "hidden, nothing reached the 15",
    "bounce_back": "a disc bounced back from the shooting line",
    "unsure": "too quick or too close to call",
}


def totals_caption(sides: list[dict[str, Any]]) -> str:
    return ", ".join(f"{side['color']} {side['total']}" for side in sides)


def shot_caption(shot: dict[str, Any]) -> str:
    call = "as the players called it" if shot["event"] == "overrule" else _CALLS[shot["call"]]
    notes = "".join(f", {note}" for note in shot["notes"])
    lift = ", ".join(
        f"{d['color']} {'20' if d['twenty'] else clock(d['xy_mm'])}" for d in shot["to_ditch"]
    )
    who = f"Foul by {shot['color']}" if shot["foul"] else shot["color"].capitalize()
    return f"{who}: {call}{notes}." + f" To the ditch: {lift}." * bool(lift)


def event_caption(event: dict[str, Any]) -> str:
    if event["event"] == "score":
        return totals_caption(event["sides"])
    if event["event"] == "round":
        review = f" For review: {event['message']}" if event["status"] == "review" else ""
        return f"Round over: {totals_caption(event['sides'])}.{review}"
    return shot_caption(event)
