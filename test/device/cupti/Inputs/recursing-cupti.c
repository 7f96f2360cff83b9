// Stands in for CUPTI 13.2.23 where it finds no driver that suits it.
int cuptiGetResultString(int result, const char **text);

int cuptiGetVersion(unsigned *version) {
  const char *text = 0;
  return cuptiGetResultString(1, &text) + (text != 0);
}

int cuptiGetResultString(int result, const char **text) {
  unsigned version = 0;
  return cuptiGetVersion(&version) + version;
}

int cuptiActivityGetStructSize(void) { return 0; }
