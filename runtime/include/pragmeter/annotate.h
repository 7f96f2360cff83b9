/* PRAGMETER(region("x")) is `#pragma meter region("x")` in a build with Pragmeter, and nothing in
 * any other, so that -Wall -Werror finds no unknown pragma there. */
#ifndef PRAGMETER_ANNOTATE_H
#define PRAGMETER_ANNOTATE_H

#ifdef __PRAGMETER__
#define PRAGMETER_PRAGMA_(text) _Pragma(#text)
#define PRAGMETER(directive) PRAGMETER_PRAGMA_(meter directive)
#else
#define PRAGMETER(directive)
#endif

#endif
