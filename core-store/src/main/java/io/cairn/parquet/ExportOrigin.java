package io.cairn.parquet;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.scan.TimeRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a file's rows come from. The ranges of a folder's files cover every key once.
 *
 * @param splits the keys in the range at which the source's regions begin; null if an import
 *     encodes keys in another way
 * @param digest of the settings, and of the source's files as far as they lie in the range
 * @param valid the times at which no other cells have expired than when the file was written
 */
public record ExportOrigin(
    KeyRange range, @Nullable List<ByteString> splits, String digest, TimeRange valid) {}
