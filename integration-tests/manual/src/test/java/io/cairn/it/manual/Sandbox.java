package io.cairn.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.it.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/**
 * A temporary folder that stands in for the manual's folders and URIs.
 *
 * @param home holds {@link #root} and the files of HBase
 */
record Sandbox(Path home) {
  private static final Pattern PLACE =
      Pattern.compile(
          "(?<![\\w./-])(?:(?:hdfs|s3a):/{2,3}|/)(hbase|in|data|staging|lake|backup|checkpoints|tmp)\\b");

  /** What {@code /} is in a page. */
  Path root() {
    return home.resolve("root");
  }

  Path hbase() {
    return home.resolve("hbase");
  }

  /** The text with its paths moved into the sandbox. No URI may be left that leads out of it. */
  String moveIn(String text) {
    String moved =
        PLACE
            .matcher(text.replace(" examples/data/", " /in/"))
            .replaceAll(place -> Matcher.quoteReplacement(folderFor(place.group(1)).toString()));
    assertThat(moved).doesNotContain("://");
    return moved;
  }

  private Path folderFor(String name) {
    return name.equals("hbase") ? hbase().resolve("root") : root().resolve(name);
  }

  /** Throws away all but HBase's files, and brings back the sample inputs. */
  void reset() throws IOException {
    FileUtils.deleteDirectory(root().toFile());
    FileUtils.copyDirectory(Project.file("examples/data").toFile(), folderFor("in").toFile());
  }

  /** A new file with this text. */
  Path save(String text) throws IOException {
    return Files.writeString(Files.createTempFile(home, "text", ""), text);
  }
}
