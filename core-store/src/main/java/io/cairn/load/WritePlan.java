package io.cairn.load;

import io.cairn.cell.SplitPoints;
import io.cairn.table.Family;
import io.cairn.write.RowLayout;
import java.io.Serializable;
import java.util.List;

/**
 * What a writer needs to turn packed rows into files. The timestamp is for rows that bring none.
 */
record WritePlan(RowLayout layout, List<Family> families, SplitPoints regions, long timestamp)
    implements Serializable {}
