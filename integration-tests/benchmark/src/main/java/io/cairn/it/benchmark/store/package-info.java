/** The processes of the store suite: one workload of single rows, and each store that runs it. */
@NullMarked
package io.cairn.it.benchmark.store;

import org.jspecify.annotations.NullMarked;
