package io.cairn.it.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TableRow;

/** The README's chart, drawn from the ratios in the benchmark's pages. */
final class Chart {
  /**
   * @param row matches one row of the page, with a bar between its cells, and captures the ratio
   */
  private record Bar(String work, String peer, String page, String row) {
    double ratio() {
      Pattern pattern = Pattern.compile(row.replace("RATIO", "\\|([\\d.]+)x\\b"));
      List<String> ratios =
          Page.within(Page.of("docs/benchmarks/" + page + ".md").root(), TableRow.class)
              .map(
                  line ->
                      pattern.matcher(Page.children(line).map(Page::text).collect(joining("|"))))
              .filter(Matcher::lookingAt)
              .map(found -> found.group(1))
              .toList();
      assertThat(ratios).as("the rows for '%s' in %s.md", work, page).hasSize(1);
      return Double.parseDouble(ratios.get(0));
    }
  }

  private static final String SCANNER = "HBase's snapshot scanner";
  private static final String REGION = "an HBase region, in process";
  private static final List<Bar> BARS =
      List.of(
          new Bar(
              "Bulk load of CSV",
              "ImportTsv, at its fastest",
              "loading",
              "import\\|import, against.*?RATIO"),
          new Bar("Spark SQL, all columns", SCANNER, "reading", "query\\|Wide, against.*?RATIO"),
          new Bar("Spark SQL, two columns", SCANNER, "reading", "\\|Narrow\\|.*?RATIO"),
          new Bar(
              "Export to Parquet",
              "that scanner, with Spark",
              "reading",
              "export\\|A table.*?RATIO"),
          new Bar("Spark write", "Paimon", "spark", "write.*\\|Against Paimon\\|.*?RATIO"),
          new Bar(
              "MERGE of 1% of the rows", "Paimon", "spark", "merge.*\\|Against Paimon\\|.*?RATIO"),
          new Bar("Cached gets", REGION, "rows", "Cached gets\\|.*?RATIO"),
          new Bar("Batched puts", REGION, "rows", "Batched puts\\|.*?RATIO"));

  private static final int WIDTH = 800;
  private static final int TOP = 48;
  private static final int ROW_HEIGHT = 30;
  private static final int BAR_START = 420;
  private static final int LONGEST_BAR = 320;

  private Chart() {}

  /** It has a background of its own, for a page's theme may differ from the reader's system. */
  static String draw() {
    double scale = LONGEST_BAR / BARS.stream().mapToDouble(Bar::ratio).max().orElseThrow();
    StringBuilder rows = new StringBuilder();
    int y = TOP;
    for (Bar bar : BARS) {
      double ratio = bar.ratio();
      long length = Math.round(scale * ratio);
      rows.append(
          String.format(
              Locale.ROOT,
              """
      <g transform="translate(0 %d)"><text x="20" y="14">%s</text><text class="quiet" x="210" y="14">%s</text>
      <rect class="bar" x="%d" width="%d" height="18" rx="2"/><text class="ratio" x="%d" y="14">%.1fx</text></g>
      """,
              y,
              bar.work(),
              bar.peer(),
              BAR_START,
              length,
              BAR_START + length + 6,
              ratio));
      y += ROW_HEIGHT;
    }
    return String.format(
        Locale.ROOT,
        """
      <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" font-family="Helvetica, Arial, sans-serif">
      <title>How many times as fast Cairn is as its peers</title>
      <style>
      .card { fill: #f6f8fa } .bar { fill: #2f81f7 } line { stroke: #1f2328; stroke-dasharray: 3 3 }
      text { font-size: 14px; fill: #1f2328 } .quiet { font-size: 13px; fill: #59636e } .ratio { font-weight: bold }
      @media (prefers-color-scheme: dark) {
        .card { fill: #161b22 } line { stroke: #e6edf3 } text { fill: #e6edf3 } .quiet { fill: #9198a1 }
      }
      </style>
      <rect class="card" width="%1$d" height="%2$d" rx="8"/>
      <text class="quiet" x="20" y="28">Work</text><text class="quiet" x="210" y="28">Against</text>
      <text class="quiet" x="%3$d" y="28">Times as fast; the dashed line is the peer</text>
      %4$s<line x1="%5$d" x2="%5$d" y1="40" y2="%6$d"/>
      </svg>
      """,
        WIDTH,
        y + 8,
        BAR_START,
        rows,
        BAR_START + Math.round(scale),
        y - 4);
  }
}
