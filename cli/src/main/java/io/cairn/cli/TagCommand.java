package io.cairn.cli;

import io.cairn.cli.print.Report;
import io.cairn.error.UsageException;
import io.cairn.table.TableLog;
import io.cairn.upkeep.Versions;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "tag",
    description = {
      "Name a version, which vacuum then keeps and --version then reads; or list the tags."
    },
    footer = {
      "  cairn tag /data/calls audit-2026 --version 41",
      "  cairn tag /data/calls audit-2026 --delete"
    })
final class TagCommand extends TableCommand {
  @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "The tag.")
  private @Nullable String name;

  static final class Change {
    @Option(
        names = "--version",
        paramLabel = "N",
        description = "The version. Default: the newest.")
    private @Nullable String version;

    @Option(names = "--delete", description = "Remove the tag.")
    private boolean delete;
  }

  @ArgGroup private Change change = new Change();

  @Override
  void run(TableLog log, Configuration conf, Report report) throws IOException {
    if (name == null && (change.delete || change.version != null)) {
      throw new UsageException("--version and --delete need the NAME of a tag");
    }
    if (name == null) {
      report.table(
          List.of("tag", "version"),
          log.latest().lineage().tags().entrySet().stream()
              .map(tag -> List.of(tag.getKey(), tag.getValue()))
              .toList());
    } else if (change.delete) {
      report.line(
          "deleted the tag %s of version %s".formatted(name, new Versions(log).untag(name)));
    } else {
      report.line(
          "tagged version %s as %s".formatted(new Versions(log).tag(name, change.version), name));
    }
  }
}
