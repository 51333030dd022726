package io.cairn.scan;

import java.io.Serializable;

/**
 * What a compaction may leave out, given the cells of its rows that it does not read.
 *
 * @param now the time against which TTLs are judged
 * @param oldestOutside no such cell has an earlier timestamp, so an earlier marker hides none
 * @param dropsExcess none of them deletes a single version, which would uncover the one below
 */
public record Pruning(long now, long oldestOutside, boolean dropsExcess) implements Serializable {}
