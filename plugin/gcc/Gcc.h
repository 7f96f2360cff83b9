// GCC's headers. They include nothing themselves, and forbid names that the C++ library uses, so
// the order matters.
#pragma once

#include "plugin/work/Copies.h"
#include "plugin/work/Cost.h"
#include "plugin/work/Finding.h"
#include "plugin/work/Strides.h"
#include "plugin/work/Symbols.h"

#include <cfloat>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

// clang-format off
#include <gcc-plugin.h>
#include <backend.h>
#include <target.h>
#include <rtl.h>
#include <tree.h>
#include <gimple.h>
#include <cfghooks.h>
#include <tree-pass.h>
#include <ssa.h>
#include <cgraph.h>
#include <attribs.h>
#include <fold-const.h>
#include <stor-layout.h>
#include <varasm.h>
#include <calls.h>
#include <cfganal.h>
#include <cfgloop.h>
#include <context.h>
#include <diagnostic-core.h>
#include <gimple-iterator.h>
#include <gimple-fold.h>
#include <gimplify.h>
#include <internal-fn.h>
#include <langhooks.h>
#include <tree-cfg.h>
#include <tree-into-ssa.h>
// clang-format on

namespace pragmeter::gcc {
using namespace work;
} // namespace pragmeter::gcc
