/** Cairn in MapReduce: the job that runs a load's work. */
@NullMarked
package io.cairn.mapreduce;

import org.jspecify.annotations.NullMarked;
