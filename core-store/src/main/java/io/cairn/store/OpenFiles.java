package io.cairn.store;

import io.cairn.hfile.BlockCache;
import io.cairn.hfile.CacheUser;
import io.cairn.hfile.CachedFile;
import io.cairn.hfile.HFileReader;
import io.cairn.plan.TableFile;
import io.cairn.table.Family;
import io.cairn.table.Slice;
import io.cairn.table.TableLayout;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The files of the newest version, each opened when a read first needs it. */
final class OpenFiles implements AutoCloseable {
  private final TableLayout layout;
  private final BlockCache cache;
  private final CacheUser user;
  private final StreamPool streams;
  private Map<Path, OpenFile> current = Map.of();

  /** One file, which several slices may share. */
  final class OpenFile {
    private final TableFile file;
    private final boolean inMemory;
    private volatile @Nullable CachedFile cached;

    private OpenFile(TableFile file, boolean inMemory) {
      this.file = file;
      this.inMemory = inMemory;
    }

    CachedFile cached() throws IOException {
      CachedFile known = cached;
      return known != null ? known : open();
    }

    private synchronized CachedFile open() throws IOException {
      CachedFile opened = cached;
      if (opened == null) {
        HFileReader reader = HFileReader.open(streams.input(file.path()));
        file.check(reader);
        opened = new CachedFile(reader, user, file.stamp(), inMemory);
        cached = opened;
      }
      return opened;
    }
  }

  OpenFiles(FileSystem fs, TableLayout layout, BlockCache cache) {
    this.layout = layout;
    this.cache = cache;
    this.user = new CacheUser(cache);
    this.streams = new StreamPool(fs);
  }

  CacheUser reads() {
    return user;
  }

  /** Moves on to a version, and lets go of the files that it no longer has. */
  synchronized List<FamilyFiles> of(TableVersion version) {
    Map<Path, OpenFile> kept = new HashMap<>();
    Map<String, List<OpenSlice>> byFamily = new HashMap<>();
    for (Slice slice : version.slices()) {
      TableFile file = TableFile.of(layout, slice);
      boolean inMemory = version.descriptor().family(file.family()).inMemory();
      OpenFile open = kept.getOrDefault(file.path(), current.get(file.path()));
      open = open != null && open.inMemory == inMemory ? open : new OpenFile(file, inMemory);
      kept.put(file.path(), open);
      byFamily
          .computeIfAbsent(file.family(), it -> new ArrayList<>())
          .add(new OpenSlice(file, open));
    }
    replaceAll(kept);
    return Family.inCellOrder(version.descriptor().families()).stream()
        .map(family -> FamilyFiles.of(family, byFamily.getOrDefault(family.name(), List.of())))
        .toList();
  }

  private void replaceAll(Map<Path, OpenFile> kept) {
    List<CachedFile> gone = new ArrayList<>();
    current.forEach(
        (path, file) -> {
          CachedFile cached = file.cached;
          if (cached != null && !file.equals(kept.get(path))) {
            gone.add(cached);
            streams.forget(path);
          }
        });
    cache.forget(gone);
    current = kept;
  }

  void tidy() {
    streams.tidy();
  }

  @Override
  public synchronized void close() {
    replaceAll(Map.of());
    streams.close();
    user.close();
  }
}
