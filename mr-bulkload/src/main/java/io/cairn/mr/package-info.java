/**
 * The commands that run as MapReduce jobs, and the flags that they share with the other commands.
 */
@NullMarked
package io.cairn.mr;

import org.jspecify.annotations.NullMarked;
