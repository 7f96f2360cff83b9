// The clauses of `region` and `begin`, in the order that error messages list them.
// PRAGMETER_VALUE_CLAUSE(member of Directive, flag in abi.h or 0, whether `add` takes it, example)
// PRAGMETER_FLAG_CLAUSE(name, flag in abi.h)
PRAGMETER_VALUE_CLAUSE(flops, PRAGMETER_SITE_HAS_FLOPS, true, "2.0 * n")
PRAGMETER_VALUE_CLAUSE(bytes, PRAGMETER_SITE_HAS_BYTES, true, "2.0 * n")
PRAGMETER_VALUE_CLAUSE(skip, 0, false, "1")
PRAGMETER_FLAG_CLAUSE(sync, PRAGMETER_SITE_SYNC)
