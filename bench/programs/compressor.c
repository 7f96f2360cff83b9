// LZ77 with hash chains and lazy matching, then Huffman codes. Packs generated text block by block,
// checks that each unpacks to what it was, and prints a checksum of the packed bytes.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1 << 17, BLOCKS = 60, VOCABULARY = 4096, LONGEST_WORD = 12 };
enum { WINDOW = 1 << 15, HASH_BITS = 15, SHORTEST = 4, LONGEST = 258, PROBES = 16 };
// A symbol is a byte, or the length of a match. A distance is its number of bits, then those bits.
enum { LITERALS = 256, SYMBOLS = LITERALS + LONGEST + 1, WIDTHS = 16, DEEPEST = 31 };

typedef struct {
  int length, distance;
} Match;

typedef struct {
  int symbol, distance;
} Token;

typedef struct {
  unsigned char *next;
  uint64_t held;
  int count;
} Bits;

typedef struct {
  int size, lengths[SYMBOLS];
  unsigned codes[SYMBOLS];
  int ofLength[DEEPEST + 1], inOrder[SYMBOLS];
} Code;

typedef struct {
  int weight, parent;
} Node;

static int newest[1 << HASH_BITS], older[WINDOW];
static Token tokens[BLOCK];

// Bits

static void putBits(Bits *out, unsigned value, int count) {
  out->held = out->held << count | value;
  for (out->count += count; out->count >= 8; out->count -= 8)
    *out->next++ = (unsigned char)(out->held >> (out->count - 8));
}

static unsigned getBits(Bits *in, int count) {
  for (; in->count < count; in->count += 8)
    in->held = in->held << 8 | *in->next++;
  in->count -= count;
  return (unsigned)(in->held >> in->count) & ((1u << count) - 1);
}

static int widthOf(int distance) { return 31 - __builtin_clz(distance); }

// Matches

static unsigned hashAt(const unsigned char *text) {
  uint32_t word;
  memcpy(&word, text, sizeof word);
  return word * 2654435761u >> (32 - HASH_BITS);
}

static void remember(const unsigned char *text, int at) {
  if (at + SHORTEST > BLOCK)
    return;
  const unsigned hash = hashAt(text + at);
  older[at % WINDOW] = newest[hash];
  newest[hash] = at;
}

static int commonLength(const unsigned char *a, const unsigned char *b, int limit) {
  int length = 0;
  while (length < limit && a[length] == b[length])
    length++;
  return length;
}

static Match longestMatch(const unsigned char *text, int at) {
  Match best = {0, 0};
  if (at + SHORTEST > BLOCK)
    return best;
  const int limit = BLOCK - at < LONGEST ? BLOCK - at : LONGEST;
  int from = newest[hashAt(text + at)];
  for (int probe = 0; probe < PROBES && from >= 0 && at - from < WINDOW; probe++) {
    const int length = commonLength(text + from, text + at, limit);
    if (length > best.length)
      best = (Match){length, at - from};
    from = older[from % WINDOW];
  }
  return best;
}

static int tokenise(const unsigned char *text) {
  memset(newest, -1, sizeof newest);
  int count = 0;
  Match here = {0, 0};
  for (int at = 0; at < BLOCK;) {
    remember(text, at);
    const Match next = longestMatch(text, at + 1);
    if (here.length < SHORTEST || next.length > here.length) {
      tokens[count++] = (Token){text[at++], 0};
      here = next;
      continue;
    }
    tokens[count++] = (Token){LITERALS + here.length, here.distance};
    for (int i = 1; i < here.length; i++)
      remember(text, at + i);
    at += here.length;
    here = longestMatch(text, at);
  }
  return count;
}

// Huffman codes

static int isLighter(const Node *nodes, int a, int b) { return nodes[a].weight < nodes[b].weight; }

static void pushHeap(const Node *nodes, int *heap, int *size, int node) {
  int at = (*size)++;
  for (; at > 0 && isLighter(nodes, node, heap[(at - 1) / 2]); at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = node;
}

static int popHeap(const Node *nodes, int *heap, int *size) {
  const int lightest = heap[0], last = heap[--*size];
  int at = 0;
  for (int child; (child = 2 * at + 1) < *size; at = child) {
    child += child + 1 < *size && isLighter(nodes, heap[child + 1], heap[child]);
    if (!isLighter(nodes, heap[child], last))
      break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return lightest;
}

static int depthOf(const Node *nodes, int node) {
  return nodes[node].parent ? 1 + depthOf(nodes, nodes[node].parent) : 0;
}

// Each symbol counts once more than it occurs, so that all have a code.
static void chooseLengths(Code *code, const int *counts) {
  Node nodes[2 * SYMBOLS];
  int heap[SYMBOLS], size = 0;
  for (int symbol = 0; symbol < code->size; symbol++) {
    nodes[symbol] = (Node){counts[symbol] + 1, 0};
    pushHeap(nodes, heap, &size, symbol);
  }
  for (int joined = code->size; size > 1; joined++) {
    const int a = popHeap(nodes, heap, &size), b = popHeap(nodes, heap, &size);
    nodes[joined] = (Node){nodes[a].weight + nodes[b].weight, 0};
    nodes[a].parent = nodes[b].parent = joined;
    pushHeap(nodes, heap, &size, joined);
  }
  for (int symbol = 0; symbol < code->size; symbol++)
    code->lengths[symbol] = depthOf(nodes, symbol);
}

static void assignCodes(Code *code) {
  unsigned next = 0;
  for (int length = 1, placed = 0; length <= DEEPEST; length++, next *= 2)
    for (int symbol = 0; symbol < code->size; symbol++)
      if (code->lengths[symbol] == length) {
        code->codes[symbol] = next++;
        code->ofLength[length]++;
        code->inOrder[placed++] = symbol;
      }
}

static Code putCode(Bits *out, const int *counts, int size) {
  Code code = {.size = size};
  chooseLengths(&code, counts);
  for (int symbol = 0; symbol < size; symbol++)
    putBits(out, code.lengths[symbol], 5);
  assignCodes(&code);
  return code;
}

static Code getCode(Bits *in, int size) {
  Code code = {.size = size};
  for (int symbol = 0; symbol < size; symbol++)
    code.lengths[symbol] = (int)getBits(in, 5);
  assignCodes(&code);
  return code;
}

static void putSymbol(Bits *out, const Code *code, int symbol) {
  putBits(out, code->codes[symbol], code->lengths[symbol]);
}

static int getSymbol(Bits *in, const Code *code) {
  int rank = 0, passed = 0;
  for (int length = 1; length <= DEEPEST; length++) {
    rank = 2 * rank + (int)getBits(in, 1);
    if (rank < code->ofLength[length])
      return code->inOrder[passed + rank];
    rank -= code->ofLength[length];
    passed += code->ofLength[length];
  }
  abort();
}

// Blocks

static size_t pack(const unsigned char *text, unsigned char *packed) {
  const int count = tokenise(text);
  int symbolCounts[SYMBOLS] = {0}, widthCounts[WIDTHS] = {0};
  for (int i = 0; i < count; i++) {
    symbolCounts[tokens[i].symbol]++;
    if (tokens[i].distance)
      widthCounts[widthOf(tokens[i].distance)]++;
  }
  Bits out = {packed, 0, 0};
  const Code symbols = putCode(&out, symbolCounts, SYMBOLS);
  const Code widths = putCode(&out, widthCounts, WIDTHS);
  for (int i = 0; i < count; i++) {
    putSymbol(&out, &symbols, tokens[i].symbol);
    if (tokens[i].distance) {
      const int width = widthOf(tokens[i].distance);
      putSymbol(&out, &widths, width);
      putBits(&out, tokens[i].distance - (1 << width), width);
    }
  }
  putBits(&out, 0, 7);
  return out.next - packed;
}

static void unpack(unsigned char *packed, unsigned char *text) {
  Bits in = {packed, 0, 0};
  const Code symbols = getCode(&in, SYMBOLS);
  const Code widths = getCode(&in, WIDTHS);
  for (int at = 0; at < BLOCK;) {
    const int symbol = getSymbol(&in, &symbols);
    if (symbol < LITERALS) {
      text[at++] = (unsigned char)symbol;
      continue;
    }
    const int width = getSymbol(&in, &widths), distance = (1 << width) + (int)getBits(&in, width);
    for (const int end = at + symbol - LITERALS; at < end; at++)
      text[at] = text[at - distance];
  }
}

// The input

static unsigned randomBelow(unsigned limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (unsigned)(state >> 33) % limit;
}

// As in prose, a few words are common and most are rare.
static void writeText(unsigned char *text) {
  static char words[VOCABULARY][LONGEST_WORD + 1];
  for (int at = 0; at < BLOCK;) {
    char *word = words[randomBelow(VOCABULARY >> randomBelow(10))];
    if (!*word)
      for (int i = (int)randomBelow(LONGEST_WORD); i >= 0; i--)
        word[i] = "etaoinshrdlcumwfgypbvkjxqz"[randomBelow(1 + randomBelow(26))];
    while (*word && at < BLOCK - 1)
      text[at++] = *word++;
    text[at++] = randomBelow(12) ? ' ' : '\n';
  }
}

int main(void) {
  static unsigned char text[BLOCK], packed[2 * BLOCK], unpacked[BLOCK];
  unsigned long checksum = 0;
  for (int block = 0; block < BLOCKS; block++) {
    writeText(text);
    const size_t size = pack(text, packed);
    unpack(packed, unpacked);
    if (memcmp(text, unpacked, BLOCK) != 0) {
      fprintf(stderr, "compressor: block %d does not unpack to what it was\n", block);
      return 1;
    }
    for (size_t i = 0; i < size; i++)
      checksum = 31 * checksum + packed[i];
  }
  printf("%lx\n", checksum);
}
