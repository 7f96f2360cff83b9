__extension__ typedef unsigned long long __pragmeter_u64;
struct __pragmeter_site {
  unsigned size, version; volatile unsigned off; unsigned index, kind, flags, line, depth;
  __pragmeter_u64 skip, id; const char *name, *file, *function;
};
struct __pragmeter_frame { void *token; __pragmeter_u64 iterations, saved; };
void *__pragmeter_start(void *, void *) __asm__("pragmeter_start") __attribute__((__nothrow__, __visibility__("default")));
void __pragmeter_stop(void *) __asm__("pragmeter_stop") __attribute__((__nothrow__, __visibility__("default")));
void __pragmeter_stop_loop(void *, __pragmeter_u64) __asm__("pragmeter_stop_loop") __attribute__((__nothrow__, __visibility__("default")));
__pragmeter_u64 __pragmeter_work_begin(void *) __asm__("pragmeter_work_begin") __attribute__((__nothrow__, __visibility__("default")));
void *__pragmeter_start_with_work(void *, void *, __pragmeter_u64, double, double)
  __asm__("pragmeter_start_with_work") __attribute__((__nothrow__, __visibility__("default")));
void __pragmeter_add_work(void *, __pragmeter_u64, double, double)
  __asm__("pragmeter_add_work") __attribute__((__nothrow__, __visibility__("default")));
int __pragmeter_thread(void) __asm__("omp_get_thread_num") __attribute__((__nothrow__, __visibility__("default")));
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__))  void __pragmeter_leave(struct __pragmeter_frame *__f) {
  if (__f->token) __pragmeter_stop(__f->token);
}
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__))  void __pragmeter_leave_loop(struct __pragmeter_frame *__f) {
  if (__f->token) __pragmeter_stop_loop(__f->token, __f->iterations);
}
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__)) struct __pragmeter_site *__pragmeter_site_0(void) {
  __extension__ static struct __pragmeter_site __site = {sizeof(struct __pragmeter_site), 1, 0, 0, 0, 0, 8, 0, 0ULL, 0xf26896e778cd27afULL, "whole", "directives.c", "whole"};
  return &__site;
}
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__)) struct __pragmeter_site *__pragmeter_site_11(void) {
  __extension__ static struct __pragmeter_site __site = {sizeof(struct __pragmeter_site), 1, 0, 0, 0, 256, 13, 0, 0ULL, 0xd17b3e94bd9c24bULL, "automatic", "directives.c", "automatic"};
  return &__site;
}
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__)) struct __pragmeter_site *__pragmeter_site_12(void) {
  __extension__ static struct __pragmeter_site __site = {sizeof(struct __pragmeter_site), 1, 0, 0, 0, 256, 15, 0, 0ULL, 0xadb11ab5f8361b89ULL, "main", "directives.c", "main"};
  return &__site;
}
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__)) struct __pragmeter_site *__pragmeter_site_2(void) {
  __extension__ static struct __pragmeter_site __site = {sizeof(struct __pragmeter_site), 1, 0, 0, 1, 7, 21, 0, 2ULL, 0x5bfa8937a8cbca6eULL, "sweep", "directives.c", "main"};
  return &__site;
}
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__)) struct __pragmeter_site *__pragmeter_site_3(void) {
  __extension__ static struct __pragmeter_site __site = {sizeof(struct __pragmeter_site), 1, 0, 0, 2, 0, 25, 0, 0ULL, 0x6599b1f205562dedULL, "setup", "directives.c", "main"};
  return &__site;
}
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__)) struct __pragmeter_site *__pragmeter_site_4(void) {
  __extension__ static struct __pragmeter_site __site = {sizeof(struct __pragmeter_site), 1, 0, 0, 3, 3, 26, 0, 0ULL, 0x54392d28b5dca1ecULL, "main: block at directives.c:26", "directives.c", "main"};
  return &__site;
}
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__)) struct __pragmeter_site *__pragmeter_site_6(void) {
  __extension__ static struct __pragmeter_site __site = {sizeof(struct __pragmeter_site), 1, 0, 0, 2, 0, 29, 0, 0ULL, 0xeb854b361ec6e582ULL, "again", "directives.c", "main"};
  return &__site;
}
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__)) struct __pragmeter_site *__pragmeter_site_8(void) {
  __extension__ static struct __pragmeter_site __site = {sizeof(struct __pragmeter_site), 1, 0, 0, 2, 32, 32, 0, 0ULL, 0x85f6a5edcf5cfd38ULL, "waits", "directives.c", "main"};
  return &__site;
}
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__)) struct __pragmeter_site *__pragmeter_site_9(void) {
  __extension__ static struct __pragmeter_site __site = {sizeof(struct __pragmeter_site), 1, 0, 0, 2, 0, 33, 0, 0ULL, 0x3f28981a9ce75b60ULL, "operator", "directives.c", "main"};
  return &__site;
}
static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__)) struct __pragmeter_site *__pragmeter_site_10(void) {
  __extension__ static struct __pragmeter_site __site = {sizeof(struct __pragmeter_site), 1, 0, 0, 2, 0, 36, 0, 0ULL, 0x20bffdfaed7f6fe2ULL, "macro", "directives.c", "main"};
  return &__site;
}
volatile int sink;
void whole(void) {
 struct __pragmeter_frame __pragmeter_frame_0 __attribute__((__cleanup__(__pragmeter_leave))) = {0, 0, 0}; int __pragmeter_started_0 __attribute__((__unused__)) = __extension__({ if (!__pragmeter_site_0()->off) { __pragmeter_frame_0.token = __pragmeter_start(__pragmeter_site_0(), (void **)(__builtin_dwarf_cfa()) - 1); } 0; }); {
                   ++sink; 
} 
                           }
__attribute__((noinline)) void ignored(void) { ++sink; }
__attribute__((noinline)) void automatic(void) {
 struct __pragmeter_frame __pragmeter_frame_11 __attribute__((__cleanup__(__pragmeter_leave))) = {0, 0, 0}; int __pragmeter_started_11 __attribute__((__unused__)) = __extension__({ if (!__pragmeter_site_11()->off) { __pragmeter_frame_11.token = __pragmeter_start(__pragmeter_site_11(), (void **)(__builtin_dwarf_cfa()) - 1); } 0; }); {
                                                 ++sink; 
} 
                                                         }
int main(void) {
 struct __pragmeter_frame __pragmeter_frame_12 __attribute__((__cleanup__(__pragmeter_leave))) = {0, 0, 0}; int __pragmeter_started_12 __attribute__((__unused__)) = __extension__({ if (!__pragmeter_site_12()->off) { __pragmeter_frame_12.token = __pragmeter_start(__pragmeter_site_12(), (void **)(__builtin_dwarf_cfa()) - 1); } 0; }); {
  whole();
  ignored();
  automatic();
  for (int step = 0; step < 5; ++step) {
{ struct __pragmeter_frame __pragmeter_frame_2 __attribute__((__cleanup__(__pragmeter_leave_loop))) = {0, 0, 0}; int __pragmeter_started_2 __attribute__((__unused__)) = __extension__({ if (!__pragmeter_site_2()->off && (__pragmeter_frame_2.saved = __pragmeter_work_begin(__pragmeter_site_2())) != 0) { __pragmeter_frame_2.token = __pragmeter_start_with_work(__pragmeter_site_2(), (void **)(__builtin_dwarf_cfa()) - 1, __pragmeter_frame_2.saved, (double)(10.0 * step), (double)(8)); } 0; }); 
    for (int i = 0; i < 7; ++i)
{ ++__pragmeter_frame_2.iterations; 
      ++sink;
 } }
  }
struct __pragmeter_frame __pragmeter_frame_3 __attribute__((__cleanup__(__pragmeter_leave))) = {0, 0, 0}; int __pragmeter_started_3 __attribute__((__unused__)) = __extension__({ if (!__pragmeter_site_3()->off) { __pragmeter_frame_3.token = __pragmeter_start(__pragmeter_site_3(), (void **)(__builtin_dwarf_cfa()) - 1); } 0; }); 
  int declared = 4;
{ if (!__pragmeter_site_4()->off) { __pragmeter_u64 __pragmeter_saved_4 = __pragmeter_work_begin(__pragmeter_site_4()); if (__pragmeter_saved_4) __pragmeter_add_work(__pragmeter_site_4(), __pragmeter_saved_4, (double)(declared), (double)(2 * declared)); } } 
if (__pragmeter_frame_3.token) { { __typeof__(declared) __pragmeter_copy = declared; __asm__ __volatile__("" : : "m"(__pragmeter_copy)); } } __pragmeter_leave(&__pragmeter_frame_3); __pragmeter_frame_3.token = 0; 
{ struct __pragmeter_frame __pragmeter_frame_6 __attribute__((__cleanup__(__pragmeter_leave))) = {0, 0, 0}; int __pragmeter_started_6 __attribute__((__unused__)) = __extension__({ if (!__pragmeter_site_6()->off) { __pragmeter_frame_6.token = __pragmeter_start(__pragmeter_site_6(), (void **)(__builtin_dwarf_cfa()) - 1); } 0; }); 
  sink = declared;
} 
{ struct __pragmeter_frame __pragmeter_frame_8 __attribute__((__cleanup__(__pragmeter_leave))) = {0, 0, 0}; int __pragmeter_started_8 __attribute__((__unused__)) = __extension__({ if (!__pragmeter_site_8()->off) { __pragmeter_frame_8.token = __pragmeter_start(__pragmeter_site_8(), (void **)(__builtin_dwarf_cfa()) - 1); } 0; }); 
  { ++sink; }
 }
{ struct __pragmeter_frame __pragmeter_frame_9 __attribute__((__cleanup__(__pragmeter_leave))) = {0, 0, 0}; int __pragmeter_started_9 __attribute__((__unused__)) = __extension__({ if (!__pragmeter_site_9()->off) { __pragmeter_frame_9.token = __pragmeter_start(__pragmeter_site_9(), (void **)(__builtin_dwarf_cfa()) - 1); } 0; }); 
  sink = 1;
 }
{ struct __pragmeter_frame __pragmeter_frame_10 __attribute__((__cleanup__(__pragmeter_leave))) = {0, 0, 0}; int __pragmeter_started_10 __attribute__((__unused__)) = __extension__({ if (!__pragmeter_site_10()->off) { __pragmeter_frame_10.token = __pragmeter_start(__pragmeter_site_10(), (void **)(__builtin_dwarf_cfa()) - 1); } 0; }); 
  sink = 2;
 }
  return 0;
} 
}
