// A small language with tables and interned strings: a compiler to bytecode, and a stack machine.
// Prints what its script returns.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char script[] =
    "(def fib (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))"
    "(def next (seed) (% (* seed 48271) 2147483647))"
    "(def swap (t i j) (set kept (get t i)) (put t i (get t j)) (put t j kept))"
    "(def sort (t low high)"
    "  (if (< low high) (do"
    "    (set pivot (get t high)) (set split low) (set i low)"
    "    (while (< i high)"
    "      (if (< (get t i) pivot) (do (swap t i split) (set split (+ split 1))) 0)"
    "      (set i (+ i 1)))"
    "    (swap t split high) (sort t low (- split 1)) (sort t (+ split 1) high)) 0))"
    "(def median (n seed) (set t (table)) (set i 0)"
    "  (while (< i n) (put t i (set seed (next seed))) (set i (+ i 1)))"
    "  (sort t 0 (- n 1)) (get t (/ n 2)))"
    "(def words (n seed) (set seen (table)) (set letters 0)"
    "  (while (< 0 n)"
    "    (set word (join 'word' (% (set seed (next seed)) 5000)))"
    "    (put seen word (if (get seen word) (+ (get seen word) 1) 1))"
    "    (set letters (+ letters (* (get seen word) (length word)))) (set n (- n 1)))"
    "  (+ letters (length seen)))"
    "(def tree (depth) (set t (table)) (put t 'depth' depth)"
    "  (if depth (do (put t 'left' (tree (- depth 1))) (put t 'right' (tree (- depth 1)))) 0) t)"
    "(def weigh (t)"
    "  (if t (+ (get t 'depth') (+ (weigh (get t 'left')) (weigh (get t 'right')))) 1))"
    "(def main (seed)"
    "  (+ (+ (fib 22) (median 5000 seed)) (+ (words 15000 seed) (weigh (tree 12)))))";

typedef enum { NIL, NUMBER, STRING, TABLE } Type;
typedef struct String String;
typedef struct Table Table;

typedef struct {
  Type type;
  union {
    long number;
    String *string;
    Table *table;
  } as;
} Value;

struct String {
  String *next;
  unsigned hash;
  size_t length;
  char text[];
};

typedef struct {
  Value key, value;
} Entry;

struct Table {
  Table *older;
  Entry *entries;
  unsigned count, capacity;
};

enum { BUCKETS = 4096, STACK = 16384, CODE = 512, CONSTANTS = 32, LOCALS = 16, FUNCTIONS = 32 };
typedef enum { CONSTANT, LOAD, STORE, POP, JUMP, UNLESS, CALL, NATIVE, ARITHMETIC, RETURN } Op;

typedef struct {
  String *name, *locals[LOCALS];
  int parameters, localCount, constantCount, size;
  Value constants[CONSTANTS];
  struct {
    Op op;
    int operand;
  } code[CODE];
} Function;

static String *strings[BUCKETS];
static Table *newestTable;
static Function functions[FUNCTIONS];
static int functionCount;
static Value stack[STACK], *top = stack;
static const char *cursor = script;

static _Noreturn void fail(const char *message) {
  fprintf(stderr, "interpreter: %s\n", message);
  exit(1);
}

static void *allocate(size_t bytes) {
  void *memory = calloc(1, bytes);
  if (!memory)
    fail("out of memory");
  return memory;
}

// Values

static Value fromNumber(long number) { return (Value){NUMBER, {.number = number}}; }
static Value fromString(String *string) { return (Value){STRING, {.string = string}}; }
static int isTrue(Value value) { return value.type == NUMBER ? value.as.number != 0 : value.type; }

static Value checked(Value value, Type type) {
  if (value.type != type)
    fail("a value has the wrong type");
  return value;
}

static int equal(Value a, Value b) {
  if (a.type != b.type)
    return 0;
  return a.type == STRING ? a.as.string == b.as.string : a.as.number == b.as.number;
}

static unsigned hashText(const char *text, size_t length) {
  unsigned hash = 2166136261u;
  for (size_t i = 0; i < length; i++)
    hash = (hash ^ (unsigned char)text[i]) * 16777619u;
  return hash;
}

static String *intern(const char *text, size_t length) {
  const unsigned hash = hashText(text, length);
  String **bucket = &strings[hash % BUCKETS];
  for (String *known = *bucket; known; known = known->next)
    if (known->hash == hash && known->length == length && memcmp(known->text, text, length) == 0)
      return known;
  String *string = allocate(sizeof *string + length + 1);
  *string = (String){*bucket, hash, length};
  memcpy(string->text, text, length);
  return *bucket = string;
}

static String *toText(Value value) {
  if (value.type != NUMBER)
    return checked(value, STRING).as.string;
  char digits[24];
  return intern(digits, snprintf(digits, sizeof digits, "%ld", value.as.number));
}

// Tables

static unsigned hashKey(Value key) {
  return key.type == STRING ? key.as.string->hash : (unsigned)checked(key, NUMBER).as.number;
}

static Entry *findEntry(const Table *table, Value key) {
  const unsigned mask = table->capacity - 1;
  unsigned at = hashKey(key) & mask;
  while (table->entries[at].key.type != NIL && !equal(table->entries[at].key, key))
    at = (at + 1) & mask;
  return &table->entries[at];
}

static void resize(Table *table, unsigned capacity) {
  const Table old = *table;
  table->entries = allocate(capacity * sizeof(Entry));
  table->capacity = capacity;
  for (unsigned i = 0; i < old.capacity; i++)
    if (old.entries[i].key.type != NIL)
      *findEntry(table, old.entries[i].key) = old.entries[i];
  free(old.entries);
}

static void freeTables(void) {
  while (newestTable) {
    Table *table = newestTable;
    newestTable = table->older;
    free(table->entries);
    free(table);
  }
}

// The library

static Value newTable(const Value *unused) {
  (void)unused;
  Table *table = allocate(sizeof *table);
  table->older = newestTable;
  resize(table, 4);
  return (Value){TABLE, {.table = newestTable = table}};
}

static Value get(const Value *arguments) {
  return findEntry(checked(arguments[0], TABLE).as.table, arguments[1])->value;
}

static Value put(const Value *arguments) {
  Table *table = checked(arguments[0], TABLE).as.table;
  if (4 * table->count >= 3 * table->capacity)
    resize(table, 2 * table->capacity);
  Entry *entry = findEntry(table, arguments[1]);
  table->count += entry->key.type == NIL;
  *entry = (Entry){arguments[1], arguments[2]};
  return entry->value;
}

static Value join(const Value *arguments) {
  const String *left = toText(arguments[0]), *right = toText(arguments[1]);
  char text[256];
  if (left->length + right->length > sizeof text)
    fail("a string is too long");
  memcpy(text, left->text, left->length);
  memcpy(text + left->length, right->text, right->length);
  return fromString(intern(text, left->length + right->length));
}

static Value length(const Value *arguments) {
  const Value value = arguments[0];
  return fromNumber(value.type == TABLE ? value.as.table->count : (long)toText(value)->length);
}

static const struct {
  const char *name;
  int parameters;
  Value (*call)(const Value *arguments);
} natives[] = {
    {"table", 0, newTable}, {"get", 2, get},       {"put", 3, put},
    {"join", 2, join},      {"length", 1, length},
};

// The machine

static void push(Value value) { *top++ = value; }
static Value pop(void) { return *--top; }
static long popNumber(void) { return checked(pop(), NUMBER).as.number; }

static long arithmetic(int sign, long a, long b) {
  switch (sign) {
  case '+':
    return a + b;
  case '-':
    return a - b;
  case '*':
    return a * b;
  case '<':
    return a < b;
  default:
    if (b == 0)
      fail("division by zero");
    return sign == '/' ? a / b : a % b;
  }
}

static Value *openFrame(const Function *function) {
  if (top + CODE > stack + STACK)
    fail("stack overflow");
  for (int i = function->parameters; i < function->localCount; i++)
    push((Value){0});
  return top - function->localCount;
}

static void callNative(int which) {
  top -= natives[which].parameters;
  push(natives[which].call(top));
}

static Value execute(const Function *function) {
  Value *locals = openFrame(function);
  for (int pc = 0;;) {
    const int operand = function->code[pc].operand;
    switch (function->code[pc++].op) {
    case CONSTANT:
      push(function->constants[operand]);
      break;
    case LOAD:
      push(locals[operand]);
      break;
    case STORE:
      locals[operand] = top[-1];
      break;
    case POP:
      pop();
      break;
    case JUMP:
      pc = operand;
      break;
    case UNLESS:
      if (!isTrue(pop()))
        pc = operand;
      break;
    case CALL:
      push(execute(&functions[operand]));
      break;
    case NATIVE:
      callNative(operand);
      break;
    case ARITHMETIC: {
      const long right = popNumber(), left = popNumber();
      push(fromNumber(arithmetic(operand, left, right)));
      break;
    }
    case RETURN: {
      const Value result = pop();
      top = locals;
      return result;
    }
    }
  }
}

// The compiler

static int accept(char wanted) {
  while (isspace((unsigned char)*cursor))
    cursor++;
  return *cursor == wanted && *cursor++;
}

static String *readWord(void) {
  cursor += strspn(cursor, " ");
  const char *start = cursor;
  cursor += strcspn(cursor, " ()'");
  if (cursor == start)
    fail("a word is missing");
  return intern(start, cursor - start);
}

static void expect(char wanted) {
  if (!accept(wanted))
    fail("a bracket or a quote is missing");
}

static int is(const String *word, const char *text) { return strcmp(word->text, text) == 0; }

static int emit(Function *function, Op op, int operand) {
  if (function->size == CODE)
    fail("a function is too long");
  function->code[function->size].op = op;
  function->code[function->size].operand = operand;
  return function->size++;
}

static void land(Function *function, int jump) { function->code[jump].operand = function->size; }

static void emitConstant(Function *function, Value value) {
  if (function->constantCount == CONSTANTS)
    fail("too many constants");
  function->constants[function->constantCount] = value;
  emit(function, CONSTANT, function->constantCount++);
}

static int slotOf(Function *function, String *name) {
  for (int i = 0; i < function->localCount; i++)
    if (function->locals[i] == name)
      return i;
  if (function->localCount == LOCALS)
    fail("too many variables");
  function->locals[function->localCount] = name;
  return function->localCount++;
}

static int functionNamed(const String *name) {
  for (int i = 0; i < functionCount; i++)
    if (functions[i].name == name)
      return i;
  fail("no such function");
}

static void expression(Function *function);

static void sequence(Function *function) {
  for (expression(function); !accept(')'); expression(function))
    emit(function, POP, 0);
}

static void call(Function *function, const String *name) {
  while (!accept(')'))
    expression(function);
  for (size_t i = 0; i < sizeof natives / sizeof *natives; i++)
    if (is(name, natives[i].name)) {
      emit(function, NATIVE, (int)i);
      return;
    }
  if (strchr("+-*/%<", name->text[0]))
    emit(function, ARITHMETIC, name->text[0]);
  else
    emit(function, CALL, functionNamed(name));
}

static void form(Function *function, const String *head) {
  if (is(head, "do")) {
    sequence(function);
  } else if (is(head, "set")) {
    const int slot = slotOf(function, readWord());
    sequence(function);
    emit(function, STORE, slot);
  } else if (is(head, "if")) {
    expression(function);
    const int otherwise = emit(function, UNLESS, 0);
    expression(function);
    const int end = emit(function, JUMP, 0);
    land(function, otherwise);
    sequence(function);
    land(function, end);
  } else if (is(head, "while")) {
    const int start = function->size;
    expression(function);
    const int end = emit(function, UNLESS, 0);
    sequence(function);
    emit(function, POP, 0);
    emit(function, JUMP, start);
    land(function, end);
    emitConstant(function, (Value){0});
  } else {
    call(function, head);
  }
}

static void expression(Function *function) {
  if (accept('(')) {
    form(function, readWord());
  } else if (accept('\'')) {
    emitConstant(function, fromString(readWord()));
    expect('\'');
  } else if (isdigit((unsigned char)*cursor)) {
    emitConstant(function, fromNumber(strtol(readWord()->text, NULL, 10)));
  } else {
    emit(function, LOAD, slotOf(function, readWord()));
  }
}

static void definition(void) {
  if (!is(readWord(), "def") || functionCount == FUNCTIONS)
    fail("a definition is not understood");
  Function *function = &functions[functionCount++];
  function->name = readWord();
  for (expect('('); !accept(')'); function->parameters++)
    slotOf(function, readWord());
  sequence(function);
  emit(function, RETURN, 0);
}

int main(void) {
  while (accept('('))
    definition();
  const Function *start = &functions[functionNamed(intern("main", 4))];
  unsigned long checksum = 0;
  for (long seed = 1; seed <= 16; seed++) {
    push(fromNumber(seed));
    checksum = 31 * checksum + checked(execute(start), NUMBER).as.number;
    freeTables();
  }
  printf("%lx\n", checksum);
}
