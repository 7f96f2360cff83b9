// Reversi against itself, by alpha-beta search with ordered moves and a transposition table.
// Prints a checksum of the moves, their scores and the positions visited.
#include <stdint.h>
#include <stdio.h>

// The board has a border, so that a line of discs ends without a test of its coordinates.
enum { WIDTH = 10, SQUARES = WIDTH * WIDTH, MOST_MOVES = 60, PASS = 0 };
enum { DEPTH = 5, WIN = 10000, TABLE_SIZE = 1 << 16 };
typedef enum { EMPTY, BLACK, WHITE, BORDER } Disc;
typedef enum { EXACT, AT_LEAST, AT_MOST } Bound;

typedef struct {
  unsigned char squares[SQUARES];
  Disc turn;
  uint64_t key;
} Position;

typedef struct {
  int square, promise;
} Move;

typedef struct {
  uint64_t key;
  int depth, score, square;
  Bound bound;
} Memo;

static const int directions[8] = {-11, -10, -9, -1, 1, 9, 10, 11};
static const int quadrant[4][4] = {
    {100, -20, 10, 5}, {-20, -50, -2, -2}, {10, -2, -1, -1}, {5, -2, -1, -1}};
static uint64_t keys[SQUARES][BORDER], turnKey;
static Memo table[TABLE_SIZE];
static int history[SQUARES];
static unsigned long visited;

static uint64_t nextRandom(void) {
  static uint64_t state = 88172645463325252u;
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

static int smaller(int a, int b) { return a < b ? a : b; }
static int larger(int a, int b) { return a > b ? a : b; }
static Disc opponent(Disc player) { return player == BLACK ? WHITE : BLACK; }
static int rowOf(int square) { return square / WIDTH - 1; }
static int columnOf(int square) { return square % WIDTH - 1; }
static int isInside(int line) { return line >= 0 && line < 8; }

static int weightOf(int square) {
  const int row = rowOf(square), column = columnOf(square);
  return quadrant[smaller(row, 7 - row)][smaller(column, 7 - column)];
}

static void place(Position *position, int square, Disc disc) {
  position->key ^= keys[square][position->squares[square]] ^ keys[square][disc];
  position->squares[square] = disc;
}

static Position opening(void) {
  Position position = {.turn = BLACK};
  for (int square = 0; square < SQUARES; square++)
    if (!isInside(rowOf(square)) || !isInside(columnOf(square)))
      position.squares[square] = BORDER;
  place(&position, 44, WHITE);
  place(&position, 45, BLACK);
  place(&position, 54, BLACK);
  place(&position, 55, WHITE);
  return position;
}

static int flipsAlong(const Position *position, Disc player, int square, int direction) {
  int count = 0;
  for (square += direction; position->squares[square] == opponent(player); square += direction)
    count++;
  return position->squares[square] == player ? count : 0;
}

static int isLegal(const Position *position, Disc player, int square) {
  if (position->squares[square] != EMPTY)
    return 0;
  for (int i = 0; i < 8; i++)
    if (flipsAlong(position, player, square, directions[i]))
      return 1;
  return 0;
}

static Position after(const Position *position, int square) {
  Position next = *position;
  if (square != PASS) {
    for (int i = 0; i < 8; i++)
      for (int n = flipsAlong(position, next.turn, square, directions[i]); n > 0; n--)
        place(&next, square + n * directions[i], next.turn);
    place(&next, square, next.turn);
  }
  next.turn = opponent(next.turn);
  next.key ^= turnKey;
  return next;
}

static int mobility(const Position *position, Disc player) {
  int count = 0;
  for (int square = 0; square < SQUARES; square++)
    count += isLegal(position, player, square);
  return count;
}

static int signOf(const Position *position, int square) {
  const Disc disc = position->squares[square];
  return (disc == position->turn) - (disc == opponent(position->turn));
}

static int evaluate(const Position *position) {
  int score = mobility(position, position->turn) - mobility(position, opponent(position->turn));
  score *= 8;
  for (int square = 0; square < SQUARES; square++)
    if (signOf(position, square))
      score += signOf(position, square) * weightOf(square);
  return score;
}

static int finalScore(const Position *position) {
  int lead = 0;
  for (int square = 0; square < SQUARES; square++)
    lead += signOf(position, square);
  return lead + WIN * ((lead > 0) - (lead < 0));
}

static void insertInOrder(Move *moves, int count, Move move) {
  for (; count > 0 && moves[count - 1].promise < move.promise; count--)
    moves[count] = moves[count - 1];
  moves[count] = move;
}

// A player who cannot move passes, and the game ends when neither can.
static int listMoves(const Position *position, int favourite, Move *moves) {
  int count = 0;
  for (int square = 0; square < SQUARES; square++)
    if (isLegal(position, position->turn, square)) {
      const int promise = square == favourite ? INT32_MAX : history[square] + weightOf(square);
      insertInOrder(moves, count++, (Move){square, promise});
    }
  if (count == 0 && mobility(position, opponent(position->turn)))
    moves[count++] = (Move){PASS, 0};
  return count;
}

static Memo *memoOf(const Position *position) { return &table[position->key % TABLE_SIZE]; }

static int settles(const Memo *memo, int depth, int alpha, int beta) {
  if (memo->depth < depth)
    return 0;
  return memo->bound == EXACT || (memo->bound == AT_LEAST && memo->score >= beta) ||
         (memo->bound == AT_MOST && memo->score <= alpha);
}

static int search(const Position *position, int depth, int alpha, int beta) {
  visited++;
  if (depth == 0)
    return evaluate(position);
  Memo *memo = memoOf(position);
  const int known = memo->key == position->key;
  if (known && settles(memo, depth, alpha, beta))
    return memo->score;

  Move moves[MOST_MOVES];
  const int count = listMoves(position, known ? memo->square : PASS, moves);
  if (count == 0)
    return finalScore(position);
  int best = -2 * WIN, chosen = PASS;
  for (int i = 0; i < count && best < beta; i++) {
    const Position next = after(position, moves[i].square);
    const int score = -search(&next, depth - 1, -beta, -larger(alpha, best));
    if (score > best) {
      best = score;
      chosen = moves[i].square;
    }
  }
  if (best >= beta)
    history[chosen] += depth * depth;
  const Bound bound = best >= beta ? AT_LEAST : best <= alpha ? AT_MOST : EXACT;
  *memo = (Memo){position->key, depth, best, chosen, bound};
  return best;
}

static unsigned long playGame(int randomMoves) {
  unsigned long checksum = 0;
  Move moves[MOST_MOVES];
  Position position = opening();
  for (int count; (count = listMoves(&position, PASS, moves)) > 0; randomMoves--) {
    int square = moves[nextRandom() % count].square;
    for (int depth = 1; randomMoves <= 0 && depth <= DEPTH; depth++) {
      memoOf(&position)->depth = 0; // An earlier bound would name no best move.
      checksum = 31 * checksum + search(&position, depth, -2 * WIN, 2 * WIN);
      square = memoOf(&position)->square;
    }
    checksum = 31 * checksum + square;
    position = after(&position, square);
  }
  return checksum;
}

int main(void) {
  turnKey = nextRandom();
  for (int square = 0; square < SQUARES; square++) {
    keys[square][BLACK] = nextRandom();
    keys[square][WHITE] = nextRandom();
  }
  unsigned long checksum = 0;
  for (int game = 0; game < 3; game++)
    checksum = 31 * checksum + playGame(6);
  printf("%lx\n", checksum + visited);
}
