// A setting does the obvious thing or gets a message, alone and under `pragmeter run`.
// RUN: %clang -O2 %s -o %t && rm -rf %t.d && mkdir -p %t.d/home %t.d/work && cd %t.d/work
// DEFINE: %{both} = for run in "" "pragmeter run"; do
// DEFINE: %{env} = env HOME=%t.d/home PRAGMETER_OUTPUT=off

// RUN: %{both} for value in none NULL /dev/null '"off"'; do \
// RUN:   %{env} PRAGMETER_REPORT=$value $run %t 2>&1 | count 0 || exit 1; done; done
// RUN: %{both} %{env} PRAGMETER_REPORT=- $run %t | grep ^step || exit 1; done
// RUN: %{both} for name in OUTPUT EVENTS GPU_METRICS CUPTI FILTER PEAKS RUN_ID TRACE SAMPLING DEBUG; do \
// RUN:   %{env} PRAGMETER_$name=none $run %t > ../out 2>&1 && grep ^step ../out && \
// RUN:   not grep -e ^pragmeter: -e none ../out || exit 1; done; done
// RUN: %{both} for value in json report.csv '$HOME/r' '~other/r'; do \
// RUN:   %{env} PRAGMETER_REPORT=$value $run %t > ../out 2>&1 && grep ^step ../out && \
// RUN:   grep 'ignoring PRAGMETER_REPORT=' ../out || exit 1; done; done
// RUN: for name in OUTPUT EVENTS GPU_METRICS FILTER PEAKS; do for value in - on; do \
// RUN:   %{env} PRAGMETER_$name=$value %t 2>&1 | grep "ignoring PRAGMETER_$name=" || exit 1; done; done
// RUN: %{env} PMI_RANK=0 PMI_SIZE=2 %t
// RUN: not pragmeter run -o - %t 2>&1 | grep 'expected a directory'

// RUN: %{both} rm -rf ../home/*; %{env} 'PRAGMETER_OUTPUT=~/x' 'PRAGMETER_REPORT=~/r' $run %t && \
// RUN:   grep ^step ../home/r && ls ../home/x/*.json || exit 1; done
// RUN: echo 'exclude name step' > ../home/f && %{env} 'PRAGMETER_FILTER=~/f' %t 2>&1 | not grep ^step
// RUN: %{env} pragmeter report '--output=~/page' --format=html '~/x' && test -s ../home/page
// RUN: ls -A | count 0

// A report replaces an earlier one, and nothing else.
// RUN: %{both} %{env} 'PRAGMETER_REPORT=~/r' $run %t 2>&1 | count 0 || exit 1; done
// RUN: cp %s source.c && printf '1 2\n3 4\n' > data && echo '<!DOCTYPE html>' > index
// RUN: cp ../home/x/*.json saved && md5sum * > ../sums
// RUN: %{both} for file in *; do %{env} PRAGMETER_REPORT=$file $run %t > ../out 2>&1 && \
// RUN:   grep 'not a report' ../out && grep ^step ../out || exit 1; done; done
// RUN: for file in *; do for format in table json csv folded stable html; do \
// RUN:   not pragmeter report --format=$format ../home/x -o $file || exit 1; done; \
// RUN:   not pragmeter diff ../home/x ../home/x -o $file || exit 1; done
// RUN: md5sum -c ../sums
// RUN: env PRAGMETER_TRACE=1 PRAGMETER_OUTPUT=traced %t
// RUN: for option in --suggest-filter --format={table,json,csv,folded,stable,html,trace}; do rm -f again; \
// RUN:   pragmeter report $option traced -o again && pragmeter report $option traced -o again || exit 1; done

// A stream that is named as a file keeps what it holds.
// RUN: echo before > log && env PRAGMETER_REPORT=/dev/stdout %t >> log && grep before log && grep ^step log

int main(void) {
#pragma meter region("step")
  for (volatile int i = 0; i < 1000; i++) {
  }
}
