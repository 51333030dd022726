package io.cairn.parquet;

import io.cairn.cell.KeyRange;
import java.io.Serializable;

/**
 * A finished file of an export.
 *
 * @param name in the export's folder if the file is kept, and in the scratch folder if it is new
 */
record Part(String name, KeyRange range, long rows, long badRecords, long bytes)
    implements Serializable {}
