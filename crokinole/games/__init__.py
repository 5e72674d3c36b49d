"""Stored games, and the services that change them. Only `photo_round` needs OpenCV.

- The file: `schema` and `database` (transactions). Its rows: `rows` and `shots` (to `records`),
  `round_rows`, `tables` and `video_progress`.
- Reading it: `store`. Changing it: `booking` (people's rounds and changes), `watched` (a camera's
  rounds), `seating` (games and tables) and `players`. `revisions` says which changes are too late.
- What is made of it: `report`, `review`, `stats`, `figures` and `export`.
"""
