def serve():
    pass


def cameras():
    pass
