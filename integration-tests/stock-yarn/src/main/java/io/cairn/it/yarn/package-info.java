/** A small real cluster, and plug-ins for Hadoop that make a job's tasks fail and run twice. */
@NullMarked
package io.cairn.it.yarn;

import org.jspecify.annotations.NullMarked;
