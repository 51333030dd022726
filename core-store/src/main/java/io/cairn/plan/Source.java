package io.cairn.plan;

import io.cairn.cell.SplitPoints;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.table.TableLayout;
import io.cairn.table.TableVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fixed state of something that can be read: a version of a table, an HBase snapshot or a folder
 * of HFiles.
 *
 * @param description what messages call it, such as {@code table /data/calls}
 * @param version null unless this is a table
 */
public record Source(
    String description,
    List<Family> families,
    SplitPoints regions,
    List<SourceFile> files,
    MobOpener mobOpener,
    @Nullable TableVersion version) {

  public Source {
    families = List.copyOf(families);
    files = List.copyOf(files);
  }

  public static Source of(TableLayout table, TableVersion version) {
    return new Source(
        "table " + table,
        version.descriptor().families(),
        version.regions(),
        version.slices().stream().<SourceFile>map(slice -> TableFile.of(table, slice)).toList(),
        MobOpener.NONE,
        version);
  }

  /** Files that HBase has written or would load. */
  public static Source ofHBase(
      String description,
      List<Family> families,
      SplitPoints regions,
      List<HBaseFile> files,
      MobOpener mobOpener) {
    return new Source(description, families, regions, List.copyOf(files), mobOpener, null);
  }

  /** The schema of a typed table. Anything else is read as cells, or through a mapping. */
  public @Nullable Schema schema() {
    return version == null ? null : version.descriptor().schema();
  }

  /** A family by its name; an unknown one is an error that offers the nearest. */
  public Family family(String name) {
    return Family.find(families, name);
  }
}
