package io.cairn.upkeep;

import io.cairn.table.Amendment;
import io.cairn.table.Commit;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Tags and restores the versions of a table. Each is given by its number, or by a tag. */
public record Versions(TableLog log) {
  /** Names a version, or else the newest, and returns its number. Vacuum keeps it from now on. */
  public long tag(String name, @Nullable String version) throws IOException {
    TableVersion tagged = version == null ? log.latest() : log.version(version);
    if (!log.latest().lineage().tagsOf(tagged.number()).contains(name)) {
      log.commit(Commit.amend(tagged, Amendment.tag(name, tagged.number())));
    }
    return tagged.number();
  }

  /** Removes a tag, and returns the number of the version that had it. */
  public long untag(String name) throws IOException {
    TableVersion latest = log.latest();
    long version = latest.lineage().tagged(name);
    log.commit(Commit.amend(latest, Amendment.untag(name)));
    return version;
  }

  /** Makes a new version with the rows, descriptor and regions of an earlier one. */
  public TableVersion restore(String version) throws IOException {
    return log.commit(Commit.restore(log.version(version)));
  }
}
