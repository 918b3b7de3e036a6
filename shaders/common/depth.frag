// Writes only depth, for shadow maps.
void main() {}
