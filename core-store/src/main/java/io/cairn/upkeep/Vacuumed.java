package io.cairn.upkeep;

import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * What a vacuum has deleted, or in a dry run would.
 *
 * @param oldestVersion the oldest that can still be read without a tag
 * @param endedVersions how many it has put below that one
 * @param paths files, and the folders of abandoned jobs
 * @param bytes their size, without that of version files
 */
public record Vacuumed(long oldestVersion, long endedVersions, List<Path> paths, long bytes) {}
