// Loops in assembly with made-up samples, on LLVM's model of one processor. None of them runs.
#include "tools/loops/Analysis.h"

#include <functional>
#include <gtest/gtest.h>
#include <random>

/// Defines NAME(), which gives the machine code.
#define PRAGMETER_CODE(name, text)                                                                 \
  asm(".pushsection .rodata\n" #name "Begin:\n" text "\n" #name "End:\n.popsection");              \
  extern "C" const uint8_t name##Begin[], name##End[];                                             \
  static std::span<const uint8_t> name() { return {name##Begin, name##End}; }

PRAGMETER_CODE(triad, R"(
1: vmovupd (%rsi,%rax), %ymm0
   vfmadd213pd (%rdx,%rax), %ymm1, %ymm0
   vmovupd %ymm0, (%rdi,%rax)
   add $32, %rax
   cmp %rcx, %rax
   jne 1b
   ret)")
PRAGMETER_CODE(column, R"(
1: addsd (%rdi), %xmm0
   add %rsi, %rdi
   dec %ecx
   jne 1b
   ret)")
PRAGMETER_CODE(unoptimised, R"(
1: mov -4(%rbp), %eax
   imul -8(%rbp), %eax
   cltq
   lea (,%rax,8), %rdx
   mov -16(%rbp), %rax
   add %rdx, %rax
   movsd -24(%rbp), %xmm0
   addsd (%rax), %xmm0
   movsd %xmm0, -24(%rbp)
   addl $1, -4(%rbp)
   cmpl $100, -4(%rbp)
   jl 1b
   ret)")
PRAGMETER_CODE(rows, R"(
1: movsd (%rsi), %xmm0
   addsd 4096(%rsi), %xmm0
   addsd 8192(%rsi), %xmm0
   add $8, %rsi
   cmp %rcx, %rsi
   jne 1b
   ret)")
PRAGMETER_CODE(unrolled, R"(
1: addsd -8(%rsi), %xmm0
   addsd (%rsi), %xmm0
   addsd 4088(%rsi), %xmm0
   addsd 4096(%rsi), %xmm0
   add $8192, %rsi
   cmp %rcx, %rsi
   jne 1b
   ret)")
PRAGMETER_CODE(decay, R"(
1: vfmadd132sd %xmm1, %xmm2, %xmm0
   dec %ecx
   jne 1b
   ret)")
PRAGMETER_CODE(products, R"(
1: vfmadd231sd %xmm1, %xmm2, %xmm0
   dec %ecx
   jne 1b
   ret)")
PRAGMETER_CODE(counter, R"(
1: lock addq $1, (%rdi)
   dec %ecx
   jne 1b
   ret)")
PRAGMETER_CODE(list, R"(
1: add 8(%rdi), %rax
   mov (%rdi), %rdi
   test %rdi, %rdi
   jne 1b
   ret)")
PRAGMETER_CODE(gather, R"(
1: movslq (%rsi,%rax,4), %rdx
   movsd (%rdi,%rdx,8), %xmm0
   movsd %xmm0, (%rbx,%rax,8)
   inc %rax
   cmp %rcx, %rax
   jne 1b
   ret)")
PRAGMETER_CODE(quotients, R"(
2: xor %eax, %eax
1: movsd (%rsi,%rax,8), %xmm0
   divsd %xmm1, %xmm0
   movsd %xmm0, (%rdi,%rax,8)
   inc %rax
   cmp %rcx, %rax
   jne 1b
   dec %edx
   jne 2b
   ret)")
PRAGMETER_CODE(choice, R"(
1: testb $1, (%rsi,%rax)
   je 2f
   inc %edx
   inc %ebx
2: inc %rax
   cmp %rcx, %rax
   jne 1b
   ret)")

namespace pragmeter::loops {
namespace {

enum Name { Ax, Bx, Cx, Dx, Si, Di, Bp };
constexpr uint64_t first = 1ULL << 40, second = 2ULL << 40, third = 3ULL << 40, megabyte = 1 << 20;

using Draw = std::function<uint64_t(uint64_t below)>;

/// The samples come before those instructions in turn.
HotLoop analysed(std::span<const uint8_t> code, const std::vector<size_t> &places,
                 const std::function<void(Registers &, const Draw &, uint64_t number)> &fill) {
  static const Processor processor("skylake");
  const Function function(processor.decode(code, 0x1000));
  std::mt19937_64 random(1);
  std::vector<PlacedSample> samples(200);
  for (size_t number = 0; number < samples.size(); ++number) {
    samples[number] = {{1, number}, &function.instructions.at(places[number % places.size()])};
    fill(
        samples[number].sample.registers, [&](uint64_t below) { return random() % below; }, number);
  }
  return analyse(processor, function, function.loopOf(*samples[0].next), samples).loop;
}

HotLoop triadOver(uint64_t bytes, uint64_t advance = 0) {
  return analysed(triad(), {1, 2}, [&](Registers &registers, const Draw &draw, uint64_t number) {
    registers[Ax] = advance ? number * advance % bytes : 32 * draw(bytes / 32);
    registers[Cx] = bytes;
    registers[Si] = first, registers[Dx] = second, registers[Di] = third;
  });
}

TEST(Loops, GiveEachArraysStrideAndFootprint) {
  for (const uint64_t bytes : {8 * uint64_t{1024}, 100 * megabyte}) {
    const HotLoop loop = triadOver(bytes);
    ASSERT_EQ(loop.streams.size(), 3);
    for (const Stream &stream : loop.streams) {
      EXPECT_EQ(stream.pattern, Pattern::Steady);
      EXPECT_EQ(std::tuple(stream.stride, stream.used, stream.fetched), std::tuple(32, 32, 32));
      EXPECT_NEAR(stream.footprint / bytes, 1, 0.1);
      EXPECT_EQ(stream.advance, 0);
    }
    EXPECT_EQ(loop.streams[0].stalls, 100);
    EXPECT_EQ(loop.streams[2].stores, 1);
    EXPECT_NEAR(loop.trips * 32 / bytes, 1, 0.1);
    EXPECT_EQ(loop.vectorBits, 256);
    EXPECT_GT(loop.accessCycles, loop.arithmeticCycles);
  }
}

TEST(Loops, ShowHowFastASlowPassMoves) {
  EXPECT_EQ(triadOver(100 * megabyte, 3 * megabyte).streams[0].advance, 3 * megabyte);
}

TEST(Loops, TakeAStrideFromItsRegisterAndFindASum) {
  const HotLoop loop = analysed(column(), {1}, [](Registers &registers, const Draw &draw, auto) {
    registers[Di] = first + 8 * draw(megabyte);
    registers[Si] = 8192;
  });
  const Stream &stream = loop.streams.at(0);
  EXPECT_EQ(std::tuple(stream.stride, stream.used, stream.fetched), std::tuple(8192, 8, 64));
  EXPECT_NEAR(loop.cycles, 4, 0.1);
  EXPECT_TRUE(loop.chainIsSum);
  EXPECT_FALSE(loop.chainInMemory);
}

TEST(Loops, CountAStencilsRowsOnceAndRowsThatAreTakenTogetherEach) {
  const auto fetched = [](uint64_t rowsAtATime) {
    const HotLoop loop = analysed(rows(), {1}, [&](Registers &registers, const Draw &draw, auto) {
      registers[Si] = first + 4096 * rowsAtATime * draw(1000) + 8 * draw(512);
    });
    return loop.streams.at(0).fetched;
  };
  EXPECT_EQ(fetched(1), 8);
  EXPECT_EQ(fetched(3), 24);
}

TEST(Loops, GiveTheStrideThatTheSourceHas) {
  const HotLoop loop = analysed(unrolled(), {1}, [](Registers &registers, const Draw &draw, auto) {
    registers[Si] = first + 8 * draw(megabyte);
  });
  const Stream &stream = loop.streams.at(0);
  EXPECT_EQ(std::tuple(stream.step, stream.used, stream.fetched), std::tuple(4096, 32, 128));
}

TEST(Loops, FollowVariablesThroughTheStack) {
  const HotLoop loop =
      analysed(unoptimised(), {8}, [](Registers &registers, const Draw &draw, auto) {
        registers[Ax] = first + 8 * draw(megabyte);
      });
  ASSERT_EQ(loop.streams.size(), 1);
  EXPECT_EQ(loop.streams[0].pattern, Pattern::Steady);
  EXPECT_NEAR(loop.streams[0].footprint / megabyte, 8, 1);
  EXPECT_TRUE(loop.chainInMemory);
  EXPECT_GE(loop.chainCycles, 8);
}

TEST(Loops, TellChasedFromScatteredAccesses) {
  const HotLoop chased = analysed(list(), {1}, [](Registers &registers, const Draw &draw, auto) {
    registers[Di] = first + 16 * draw(megabyte);
  });
  ASSERT_EQ(chased.streams.size(), 1);
  EXPECT_EQ(chased.streams[0].pattern, Pattern::Chased);
  const auto windowWithin = [](uint64_t spread) {
    const HotLoop loop = analysed(gather(), {2}, [&](Registers &registers, const Draw &draw, auto) {
      registers[Ax] = draw(megabyte);
      registers[Dx] = (registers[Ax] + draw(spread)) % megabyte;
      registers[Si] = first, registers[Di] = second, registers[Bx] = third;
    });
    EXPECT_EQ(loop.streams.at(1).pattern, Pattern::Scattered);
    return loop.streams.at(1).window / loop.streams.at(1).footprint;
  };
  EXPECT_GT(windowWithin(megabyte), 0.7);
  EXPECT_LT(windowWithin(10), 0.05);
}

TEST(Loops, AreApartFromThoseAroundThem) {
  const auto nothing = [](Registers &, const Draw &, uint64_t) {};
  const HotLoop inner = analysed(quotients(), {3}, nothing),
                outer = analysed(quotients(), {8}, nothing);
  EXPECT_EQ(std::tuple(inner.depth, inner.instructions, inner.divisions), std::tuple(1, 6, 1));
  EXPECT_EQ(std::tuple(outer.depth, outer.instructions, outer.divisions), std::tuple(2, 3, 0));
  EXPECT_GT(inner.dividerCycles, 2 * inner.accessCycles);
  EXPECT_EQ(inner.behindDivisions, 200);
}

TEST(Loops, CountTheSamplesWhereABranchOnDataLands) {
  const auto nothing = [](Registers &, const Draw &, uint64_t) {};
  EXPECT_EQ(analysed(choice(), {3, 5}, nothing).behindBranches, 200);
  EXPECT_EQ(analysed(choice(), {1, 6}, nothing).behindBranches, 0);
  EXPECT_EQ(triadOver(megabyte).landings, 0);
}

TEST(Loops, TakeBranchesThatGoOneWayForLongAsForeseen) {
  const auto landed = [](bool isSorted) {
    return analysed(choice(), {3, 5, 6},
                    [&](Registers &registers, const Draw &draw, uint64_t number) {
                      registers[Si] = first;
                      registers[Ax] = draw(isSorted && number % 3 == 0 ? megabyte / 2 : megabyte);
                    })
        .behindBranches;
  };
  EXPECT_GT(landed(false), 100);
  EXPECT_EQ(landed(true), 0);
}

TEST(Loops, CallNoRecurrenceASum) {
  const auto nothing = [](Registers &, const Draw &, uint64_t) {};
  EXPECT_TRUE(analysed(products(), {1}, nothing).chainIsSum);
  EXPECT_FALSE(analysed(decay(), {1}, nothing).chainIsSum);
}

TEST(Loops, FindAtomicsAndLinesThatThreadsShare) {
  const Processor processor("skylake");
  const Function function(processor.decode(counter(), 0x1000));
  const Instruction *next = &function.instructions.end()[-3];
  const auto apartBy = [&](uint64_t bytes) {
    std::vector<PlacedSample> samples = {{{1, 0}, next}, {{2, 0}, next}};
    samples[0].sample.registers[Di] = first;
    samples[1].sample.registers[Di] = first + bytes;
    return analyse(processor, function, 1, samples).loop;
  };
  EXPECT_EQ(apartBy(8).behindAtomics, 2);
  EXPECT_TRUE(apartBy(8).sharesLines);
  EXPECT_FALSE(apartBy(64).sharesLines);
}

TEST(Loops, SurviveAnyBytes) {
  const Processor processor("skylake");
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    std::vector<uint8_t> bytes(triad().begin(), triad().end());
    bytes.insert(bytes.end(), choice().begin(), choice().end());
    bytes.insert(bytes.begin(), quotients().begin(), quotients().end() - 1);
    for (int change = 0; change < 4; ++change)
      bytes[random() % bytes.size()] = random();
    const Function function(processor.decode(bytes, 0x1000));
    for (size_t index = 0; index < function.instructions.size(); index += 7) {
      const Instruction &next = function.instructions[index];
      EXPECT_EQ(analyse(processor, function, function.loopOf(next), {{{}, &next}}).loop.samples, 1);
    }
  }
}

} // namespace
} // namespace pragmeter::loops
