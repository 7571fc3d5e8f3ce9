"""The web console: one process for each home, on loopback, and a client of the resident like any other.

A route goes in a module of `routes/` that has a `router`. It takes `resident: Client`, which is bound to the signed-in
member, and the guard's tests find it in the OpenAPI. A view is `assets/views/NAME/index.js` and `style.css`, named in
`assets/shell.js`. It is made of the parts in `assets/lib/`, and loads afresh in `view.onErased`. Nothing is built.
"""
