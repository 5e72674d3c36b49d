"""The rules of crokinole. Pure: no pictures, no files, no clock."""
