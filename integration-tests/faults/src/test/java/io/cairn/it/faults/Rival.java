package io.cairn.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Another process, which does its worst while a job stands still: it takes the table over, writes a
 * row and deletes one, rewrites every file, and vacuums away all older versions and their numbers.
 */
final class Rival {
  static final String DELETED = "rival-deleted";
  private static final String ADDED = "rival-added";

  private Rival() {}

  static void run(Disk disk, boolean abandonsJobs) throws IOException {
    try (Site site = new Site(disk)) {
      site.writer().typed().put(SampleTable.row(ADDED, 1));
      site.writer().typed().delete(DELETED);
      site.writer().flush();
      site.writer().majorCompact();
      site.closeWriter();
      site.vacuum(Duration.ofMinutes(2), abandonsJobs ? Duration.ZERO : null);
    }
  }

  static List<String> withoutItsRows(List<String> lines) {
    return lines.stream().filter(line -> !line.contains("rival-")).toList();
  }

  static void checkItsRows(Site site, boolean mayBeReplaced) throws IOException {
    List<String> cells = site.cells(Site.TABLE);
    assertThat(cells).as("a deleted row").noneMatch(cell -> cell.startsWith(DELETED));
    if (!mayBeReplaced) {
      assertThat(cells).as("a committed row").anyMatch(cell -> cell.startsWith(ADDED));
    }
  }
}
