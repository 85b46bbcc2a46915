package cohort;

/**
 * What one rank has done for a file since it was opened. Sum over the ranks for the whole.
 *
 * @param bytesRead bytes taken from the file system, with any holes that were read along
 * @param bytesWritten bytes given to the file system, with any holes that were rewritten
 * @param bytesExchanged bytes of the file's data sent to other ranks
 * @param systemCalls reads, writes, mappings, locks, syncs and calls about the size
 */
public record FileCounters(
    long bytesRead, long bytesWritten, long bytesExchanged, long systemCalls) {}
