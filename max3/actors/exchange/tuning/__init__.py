"""The observer's proposals, and the settings that they change. Any manager may heed those."""
