"""The commands, and how a lesson becomes a page.

`course` reads a notebook, and `shell` lays it out with `markup`, `links` and `deck`. A page is then
of one of two kinds. `kernel_free` writes it from one `execution`, for `serve/` and `site/`.
`template` writes it as Voila's kernel runs, for plain Voila, a hub and the rest of `serve/`.
"""
