package io.cairn.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.it.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the manual's links to the files, and its chart to its figures. */
final class ManualTextIT {
  @Test
  void everyLinkLeadsSomewhereAndEveryPageIsInTheReadme() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Page page : Page.all()) {
      page.links().stream()
          .filter(link -> !exists(page, link))
          .forEach(link -> broken.add(page + ": " + link));
    }

    assertThat(broken).isEmpty();
    assertThat(Page.of("README.md").links())
        .containsAll(
            Page.all().stream().map(Page::name).filter(name -> !name.equals("README.md")).toList());
  }

  private static boolean exists(Page page, String link) {
    String[] parts = link.split("#", 2);
    String target =
        parts[0].isEmpty() ? page.name() : Path.of(page.name()).resolveSibling(parts[0]).toString();
    return Files.exists(Project.file(target))
        && (parts.length == 1 || Page.of(target).anchors().contains(parts[1]));
  }

  @Test
  void theChartShowsTheBenchmarksFigures() throws IOException {
    Path chart = Project.file("docs/speed.svg");
    if ("write".equals(System.getProperty("chart"))) {
      Files.writeString(chart, Chart.draw());
    }

    assertThat(chart).as("the chart; -Dchart=write draws it again").hasContent(Chart.draw());
  }
}
