def watch():
    pass


def cameras():
    pass
