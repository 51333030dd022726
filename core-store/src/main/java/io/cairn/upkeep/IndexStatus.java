package io.cairn.upkeep;

/** How far one index is built: {@code indexedFiles} of its family's {@code files} have it. */
public record IndexStatus(String column, int indexedFiles, int files, long entries, long bytes) {}
