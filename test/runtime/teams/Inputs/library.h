/* An OpenMP library that is built without Pragmeter. Each function aborts unless its team has the
 * size that was asked for. */
typedef void Share(int thread);

void inTeam(int threads, Share *share);
/* The first share, a barrier of the given kind, and then the second share. */
enum Barrier { Explicit, AfterLoop, AfterSections, AfterCopy, BarrierKinds };
void aroundBarrier(int threads, enum Barrier kind, Share *first, Share *second);
/* The master makes the tasks and stays busy, so that workers run them in the closing barrier. */
void inTasks(int threads, int tasks, Share *task);
/* Calls `body` 12 times in each of 7 kinds of construct, and returns a sum that must be 84. */
int inEveryConstruct(Share *body);
