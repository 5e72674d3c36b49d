from crokinole.cli.main_thread import MainThreadQueue


class Errands(MainThreadQueue):
    run = MainThreadQueue.run_one
