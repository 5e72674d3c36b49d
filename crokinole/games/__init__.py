"""Stored games, and the services that change them. Only `photo_round` needs OpenCV.

- The file: `schema`, `database` (transactions), and `rows` and `shots` (rows to `records`).
- Reading it: `store`. Changing it: `booking` (rounds), `seating` (games and tables), `players`.
- What is made of it: `report`, `review`, `stats`, `figures` and `export`.
"""
