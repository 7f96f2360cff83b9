/* An untimed call of an automatic region, as x86-64 instructions that go into the measured code.
 * Each piece sets the zero flag if it has done its job:
 *
 *   if (!START(&token, &slot, site.index, frame))
 *     token = pragmeter_start_uncached(&site, frame, slot);
 *   ...
 *   if (token && !STOP(token)) pragmeter_stop(token);
 *
 * They do what FastPath.h does. Being assembly, they weigh little with the inliner, and no
 * sanitizer instruments them. Their offsets are checked in InlineCache.cpp.
 *
 * Released programs hold these instructions. A runtime with another layout can still run those: it
 * keeps pragmeter_thread as a stand-in whose cache stays empty, so that they always call it.
 */
#ifndef PRAGMETER_INLINE_H
#define PRAGMETER_INLINE_H

#include "abi.h"

/* Of the sites that are worth it. The others are all timed, or need a closer look at each start. */
#define PRAGMETER_IS_INLINED(flags)                                                                \
  (((flags) & (PRAGMETER_SITE_AUTOMATIC | PRAGMETER_SITE_MPI | PRAGMETER_SITE_AFTER_SETJMP)) ==    \
   PRAGMETER_SITE_AUTOMATIC)

/* In the texts, <name> is a register, and <name32> its lower half. <unique> is a number that
 * differs between the copies in a file. */
/* clang-format off */

#define PRAGMETER_INLINE_HAS_NO_SAMPLES                                                            \
  "movq %fs:16(<thread>), <scratch>;"       /* ringHead */                                         \
  "movq (<scratch>), <scratch>;"                                                                   \
  "cmpq %fs:24(<thread>), <scratch>;"       /* markedHead */                                       \
  "jne 1f;"

/* Reads <frame>, and <key> as the site's index. The token is <node>, and the slot <scratch>.
 *
 * The slot follows from where the call is, which nearly tells its path, and the key confirms that.
 * If it followed from the current node, each start would wait for the one before. */
#define PRAGMETER_INLINE_START                                                                     \
  "movq pragmeter_thread@gottpoff(%rip), <thread>;"                                                \
  "leaq ((<unique> * 4099) & 0xffffff)(<frame>,<key>), <scratch>;"                                 \
  "addl (<frame>), <scratch32>;"                                                                   \
  "imull $0x9e3779b1, <scratch32>, <scratch32>;"                                                   \
  "shrl $20, <scratch32>;"                                                                         \
  "movq %fs:8(<thread>), <node>;"           /* inlineCache */                                      \
  "addq 32(<node>,<scratch>,8), <node>;"    /* distances */                                        \
  "movq %fs:(<thread>), <parent>;"          /* current */                                          \
  "addq 8(<parent>), <key>;"                /* salt */                                             \
  "cmpq (<node>), <key>;"                                                                          \
  "jne 1f;"                                                                                        \
  "movq (<frame>), <key>;"                  /* plainlyEncloses(), with one branch */               \
  "movq 32(<parent>), <scratch>;"                                                                  \
  "xorq <key>, <scratch>;"                                                                         \
  "negq <scratch>;"                                                                                \
  "movq 24(<parent>), <scratch>;"                                                                  \
  "sbbq <frame>, <scratch>;"                                                                       \
  "jb 1f;"                                                                                         \
  PRAGMETER_INLINE_HAS_NO_SAMPLES                                                                  \
  "subl $1, 56(<node>);"                    /* untimedLeft */                                      \
  "js 1f;"                                                                                         \
  "incq 40(<node>);"                        /* calls */                                            \
  "2: movq <frame>, 24(<node>);"            /* makeCurrent() */                                    \
  "movq <key>, 32(<node>);"                                                                        \
  "movq <node>, %fs:(<thread>);"                                                                   \
  "cmpq 24(<node>), <frame>;"                                                                      \
  "jne 2b;"                                                                                        \
  "movb $1, 62(<node>);"                    /* openAs */                                           \
  "1:"

/* Goes in front of the start of a function that calls itself, and reads the same. It counts a call
 * that comes straight from the function's own region, as reenterOn() does. The token is then null. */
#define PRAGMETER_INLINE_RECUR                                                                     \
  "movq pragmeter_thread@gottpoff(%rip), <thread>;"                                                \
  "movq %fs:(<thread>), <node>;"                                                                   \
  "cmpl 144(<node>), <key32>;"              /* siteIndex */                                        \
  "jne 1f;"                                                                                        \
  "cmpb $1, 62(<node>);"                    /* openAs */                                           \
  "ja 1f;"                                                                                         \
  "movq %fs:8(<thread>), <thread>;"                                                                \
  "movq 24(<node>), <scratch>;"             /* frame */                                            \
  "cmpq <scratch>, <frame>;"                                                                       \
  "ja 1f;"                                                                                         \
  "cmpq 16(<thread>), <frame>;"             /* lowestFrame */                                      \
  "jb 1f;"                                                                                         \
  "cmpq 24(<thread>), <scratch>;"           /* highestFrame */                                     \
  "ja 1f;"                                                                                         \
  "movq (<scratch>), <scratch>;"                                                                   \
  "cmpq 32(<node>), <scratch>;"             /* returnAddress */                                    \
  "jne 1f;"                                                                                        \
  "incq 160(<node>);"                       /* recursiveCalls */                                   \
  "xorl <scratch32>, <scratch32>;"                                                                 \
  "1:"

/* Reads the token as <node>. That of any other kind of call has a tag, and so is never current. */
#define PRAGMETER_INLINE_STOP_WITH(counting)                                                       \
  "movq pragmeter_thread@gottpoff(%rip), <thread>;"                                                \
  "cmpq %fs:(<thread>), <node>;"                                                                   \
  "jne 1f;"                                                                                        \
  "movq %fs:8(<thread>), <scratch>;"                                                               \
  "cmpb $1, 8(<scratch>);"                  /* isLive */                                           \
  "jne 1f;"                                                                                        \
  PRAGMETER_INLINE_HAS_NO_SAMPLES                                                                  \
  counting                                                                                         \
  "movb $0, 62(<node>);"                                                                           \
  "movq 16(<node>), <scratch>;"             /* parent */                                           \
  "movq <scratch>, %fs:(<thread>);"                                                                \
  "1:"

#define PRAGMETER_INLINE_STOP PRAGMETER_INLINE_STOP_WITH("")
#define PRAGMETER_INLINE_STOP_LOOP PRAGMETER_INLINE_STOP_WITH(                                     \
  "cmpq $16384, <iterations>;"              /* addIterations() */                                  \
  "ja 1f;"                                                                                         \
  "addq <iterations>, 48(<node>);"                                                                 \
  "xorl <scratch32>, <scratch32>;")

/* clang-format on */
#endif
