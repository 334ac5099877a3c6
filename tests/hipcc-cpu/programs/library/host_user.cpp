bool show_triple(int x);

int main() { return show_triple(5) ? 0 : 1; }
