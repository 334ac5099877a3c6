// For -include, which must see the macros of -D.
constexpr int tile_rows = ROWS;
