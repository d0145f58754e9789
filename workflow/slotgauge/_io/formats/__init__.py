"""A module or a folder for each format, with its reader and its editor. `listing` names them."""
