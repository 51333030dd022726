package io.cairn.it.manual;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the code in the manual. The property {@code pyspark} names an environment with PySpark. */
final class ManualCodeIT {
  /** Its first block loads the tables that all other pages begin with. */
  private static final Page LOADING = Page.of("docs/loading.md");

  @TempDir static Path home;
  private static Sandbox sandbox;
  private static Programs programs;

  @BeforeAll
  static void loadTheSample() throws IOException {
    sandbox = new Sandbox(home);
    programs =
        new Programs(
            sandbox,
            Path.of(Objects.requireNonNull(System.getProperty("pyspark"), "pyspark is not set")));
    sandbox.reset();
    run(LOADING.blocks().subList(0, 1));
    Files.move(sandbox.root().resolve("data"), home.resolve("sample"));
  }

  @AfterAll
  static void stop() {
    programs.close();
  }

  static Stream<Page> pages() throws IOException {
    Pattern wanted = Pattern.compile(System.getProperty("pages", ""));
    return Page.all().stream().filter(page -> wanted.matcher(page.name()).find());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pages")
  @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void everyBlockDoesWhatItsPageShows(Page page) throws IOException {
    sandbox.reset();
    if (!page.name().equals(LOADING.name())) {
      FileUtils.copyDirectory(
          home.resolve("sample").toFile(), sandbox.root().resolve("data").toFile());
    }
    run(page.blocks());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sh                 | cairn scan /data/absent; true
          sh                 | mvn verify -Pabsent
          sh                 | echo other://place
          console            | $ echo 120 rows~121 rows
          console            | $ echo 120 rows~
          console            | $ false~
          sql                | SELECT absent
          python             | spark.absent()
          java               | int n = "text";
          java               | List.of().get(0);
          java from=pom.xml  | absent();
          text               | anything
          """)
  void aWrongBlockFails(String fence, String code) {
    Block block = new Block("a page", List.of(fence.split(" ")), code.replace('~', '\n'));

    assertThatThrownBy(() -> run(List.of(block))).isInstanceOf(AssertionError.class);
  }

  private static void run(List<Block> blocks) throws IOException {
    try (PageRun run = new PageRun(sandbox, programs)) {
      for (Block block : blocks) {
        run.run(block);
      }
    }
  }
}
