// Puts the instructions of <pragmeter/inline.h> in front of the calls of automatic regions.
#pragma once

namespace llvm {
class PassBuilder;
}

namespace pragmeter {

/// The pass comes after the optimiser, whose choices it then cannot change.
void addExpansionPass(llvm::PassBuilder &builder);

} // namespace pragmeter
