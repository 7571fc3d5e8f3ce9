"""The memory manager: it keeps what each member says and finds it again."""
