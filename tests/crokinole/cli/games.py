"""Reading a game back through the command."""


def booked(game):
    return [played["totals"] for played in game("show", "--json").json["rounds"]]
