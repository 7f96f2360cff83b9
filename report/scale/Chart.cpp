// Speed-up and efficiency over cores, fit for print: on white, and legible without colour.
#include "report/scale/ScalingText.h"
#include "support/Format.h"
#include "support/Text.h"
#include "support/Units.h"
#include "support/commands/Strings.h"

#include <cmath>
#include <functional>

namespace pragmeter {
namespace {

// In pixels.
constexpr double width = 880, plotWidth = 340, plotTop = 84, plotHeight = 260, lineHeight = 18;
constexpr double plotBottom = plotTop + plotHeight, padding = 22;
constexpr std::string_view ink = "#1f2328", faint = "#59636e", grid = "#e1e4e8", blue = "#0b5cad",
                           red = "#b3261e";

std::string escaped(std::string_view text) {
  using support::replaced;
  return replaced(replaced(replaced(text, '&', "&amp;"), '<', "&lt;"), '>', "&gt;");
}

std::string textAt(double x, double y, std::string_view text, std::string_view anchor,
                   std::string_view colour, std::string_view more = "") {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}"{}>{}</text>)"
                     "\n",
                     x, y, anchor, colour, more, escaped(text));
}

std::string lineOf(double x1, double y1, double x2, double y2, std::string_view colour,
                   std::string_view more = "") {
  return fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}"{}/>)"
                     "\n",
                     x1, y1, x2, y2, colour, more);
}

/// The vertical axis of a panel.
struct Axis {
  std::string_view title;
  std::function<double(const RunSize &, double speedup)> valueOf;
  std::function<double(double value)> heightOf; ///< From 0 to 1.
  std::function<std::string(double value)> labelOf;
  std::vector<std::pair<double, std::string>> ticks = {};
};

Axis speedupAxis(const Scaling &scaling) {
  double least = 1, most = std::max(2.0, scaling.sizes.back().ideal);
  for (const RunSize &size : scaling.sizes) {
    least = std::min(least, size.speedup);
    most = std::max(most, size.speedup);
  }
  const int low = int(std::floor(std::log2(least))), high = int(std::ceil(std::log2(most)));
  Axis axis{scaling.isWeak ? "Scaled speed-up" : "Speed-up",
            [](const RunSize &, double speedup) { return speedup; },
            [=](double value) { return (std::log2(value) - low) / (high - low); },
            [](double value) { return showNumber(value); }};
  constexpr int mostTicks = 8;
  for (int power = low; power <= high; power += (high - low) / mostTicks + 1) {
    const double value = std::exp2(power);
    axis.ticks.emplace_back(value,
                            power < 0 ? fmt::format("{:.3g}", value) : showCount(Sum(value)));
  }
  return axis;
}

Axis efficiencyAxis(const Scaling &scaling) {
  constexpr int fewestSteps = 5;
  double most = 1;
  for (const RunSize &size : scaling.sizes)
    most = std::max(most, size.efficiency());
  const double step = std::ceil(most / 2) / fewestSteps;
  const int steps = int(std::ceil(most / step - 1e-9));
  const auto percent = [](double value) { return fmt::format("{:.0f}%", value * 100); };
  Axis axis{"Efficiency", [](const RunSize &size, double speedup) { return speedup / size.ideal; },
            [=](double value) { return value / (step * steps); }, percent};
  for (int tick = 0; tick <= steps; ++tick)
    axis.ticks.emplace_back(tick * step, percent(tick * step));
  return axis;
}

class Panel {
public:
  Panel(const Scaling &scaling, Axis axis, double left)
      : sizes(scaling.sizes), axis(std::move(axis)), left(left) {}

  std::string draw() const { return frame() + curve() + points(); }

private:
  double xOf(const RunSize &size) const {
    const double span = std::log(sizes.back().ideal);
    return left + padding +
           (plotWidth - 2 * padding) * (span > 0 ? std::log(size.ideal) / span : 0.5);
  }
  double yOfValue(double value) const {
    return plotBottom - plotHeight * std::clamp(axis.heightOf(value), 0.0, 1.0);
  }
  double yOf(const RunSize &size, double speedup) const {
    return yOfValue(axis.valueOf(size, speedup));
  }
  /// Of the ways to divide as many cores into ranks and threads.
  bool isFastest(const RunSize &size) const {
    return std::ranges::none_of(sizes, [&](const RunSize &other) {
      return other.cores() == size.cores() && other.speedup > size.speedup;
    });
  }
  /// Those whose labels have room, from the largest down.
  std::vector<const RunSize *> labelled() const {
    constexpr double room = 40;
    std::vector<const RunSize *> chosen;
    for (auto size = sizes.rbegin(); size != sizes.rend(); ++size)
      if (isFastest(*size) && (chosen.empty() || xOf(*chosen.back()) - xOf(*size) >= room))
        chosen.push_back(&*size);
    return chosen;
  }

  std::string frame() const {
    std::string svg = textAt(left, plotTop - 18, axis.title, "start", ink, R"( font-weight="600")");
    for (const auto &[value, label] : axis.ticks)
      svg += lineOf(left, yOfValue(value), left + plotWidth, yOfValue(value), grid) +
             textAt(left - 8, yOfValue(value) + 4, label, "end", faint);
    svg += lineOf(left, plotBottom, left + plotWidth, plotBottom, faint);
    for (const RunSize *size : labelled())
      svg += lineOf(xOf(*size), plotBottom, xOf(*size), plotBottom + 5, faint) +
             textAt(xOf(*size), plotBottom + 20, showCount(size->cores()), "middle", faint);
    return svg + textAt(left + plotWidth / 2, plotBottom + 40, "Cores", "middle", ink);
  }

  std::string curve() const {
    const RunSize &first = sizes.front(), &last = sizes.back();
    std::string through;
    for (const RunSize &size : sizes)
      if (isFastest(size))
        through += fmt::format("{:.1f},{:.1f} ", xOf(size), yOf(size, size.speedup));
    return lineOf(xOf(first), yOf(first, 1), xOf(last), yOf(last, last.ideal), faint,
                  R"( stroke-dasharray="5 4" stroke-width="1.5")") +
           fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)"
                       "\n",
                       through, blue);
  }

  std::string points() const {
    std::string svg;
    for (const RunSize &size : sizes) {
      const double x = xOf(size);
      if (size.interval) {
        const double low = yOf(size, size.interval->low), high = yOf(size, size.interval->high);
        svg += lineOf(x, low, x, high, blue) + lineOf(x - 5, low, x + 5, low, blue) +
               lineOf(x - 5, high, x + 5, high, blue);
      }
      svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5" fill="{}" stroke="{}"/>)"
                         "\n",
                         x, yOf(size, size.speedup), isFastest(size) ? blue : "white", blue);
    }
    for (const RunSize *size : labelled()) {
      if (size == &sizes.front())
        continue;
      const Interval span = size->interval.value_or(Interval{size->speedup, size->speedup});
      const double below = yOf(*size, span.low) + lineHeight;
      svg += textAt(xOf(*size), below < plotBottom - 2 ? below : yOf(*size, span.high) - 9,
                    axis.labelOf(axis.valueOf(*size, size->speedup)), "middle", blue);
    }
    return svg;
  }

  const std::vector<RunSize> &sizes;
  const Axis axis;
  const double left;
};

std::string captionOf(const Scaling &scaling) {
  const RunSize &base = scaling.sizes.front();
  const auto any = [&](auto holds) { return std::ranges::any_of(scaling.sizes, holds); };
  std::string text = fmt::format("Against {}, in {}. Dashed: ideal scaling.", scaling.nameOf(base),
                                 showDuration(base.time()));
  if (any([](const RunSize &size) { return size.interval.has_value(); }))
    text += " Points: medians of repeated runs. Bars: 95% intervals.";
  if (std::ranges::adjacent_find(scaling.sizes, {}, &RunSize::cores) != scaling.sizes.end())
    text += " Hollow: slower ways to divide as many cores into ranks and threads.";
  if (const std::set<std::string> &processors = base.typicalRun().usage.processors;
      processors.size() == 1 && !processors.begin()->empty())
    text += " Processor: " + *processors.begin() + '.';
  return text;
}

} // namespace

std::string scalingChart(const Scaling &scaling) {
  constexpr double leftPanel = 64, rightPanel = 510;
  constexpr size_t longestName = 30;
  const std::string title = fmt::format(
      "{} scaling of {}{}", scaling.isWeak ? "Weak" : "Strong",
      shorten(printable(scaling.program), longestName),
      scaling.region.empty() ? "" : ": " + shorten(printable(scaling.region), longestName));
  std::string body =
      textAt(leftPanel, 32, title, "start", ink, R"( font-size="18" font-weight="600")") +
      Panel(scaling, speedupAxis(scaling), leftPanel).draw() +
      Panel(scaling, efficiencyAxis(scaling), rightPanel).draw();
  double y = plotBottom + 52;
  const auto addParagraph = [&](const std::string &text, std::string_view colour) {
    for (const std::string &line : support::split(wrap("", printable(text)), '\n'))
      if (!line.empty())
        body += textAt(leftPanel, y += lineHeight, line, "start", colour);
  };
  addParagraph(captionOf(scaling), faint);
  for (const std::string &warning : scaling.warnings)
    addParagraph("Warning: " + warning + '.', red);
  return fmt::format(R"({0} width="{1}" height="{2}" viewBox="0 0 {1} {2}" role="img" )"
                     R"(font-family="Helvetica, Arial, sans-serif" font-size="13">)"
                     "\n<title>{3}</title>\n"
                     R"(<rect width="100%" height="100%" fill="white"/>)"
                     "\n{4}</svg>\n",
                     chartStart, width, y + lineHeight, escaped(title), body);
}

} // namespace pragmeter
