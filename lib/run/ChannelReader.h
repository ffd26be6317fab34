// Separates an example's output from the runtime's frames, and reads both. The
// format is in lib/runtime/Channel.h.

#ifndef DOCPROOF_RUN_CHANNELREADER_H
#define DOCPROOF_RUN_CHANNELREADER_H

#include "lib/model/Types.h"
#include "lib/run/ListSorter.h"
#include "lib/run/Observation.h"
#include "lib/runtime/Channel.h"

namespace docproof {

class ChannelReader {
public:
  ChannelReader(std::string Marker, const TypeTable &Types)
      : Marker(std::move(Marker)), Types(Types) {}

  /// Takes what it can from the front of \p Bytes, and leaves the rest.
  void read(std::string &Bytes);

  /// Takes what is left when nothing more will come.
  void flush(std::string &Bytes);

  /// The bytes of output and of values so far.
  uint64_t volume() const { return Volume; }

  Observation Observed;

private:
  void addOutput(StringRef Text);
  void print(StringRef Output, StringRef Roles = "");
  void printValue();
  void addCheckpoint(int Id);
  void dropRunningStatements();
  void addRecord(int Kind, StringRef Data);
  void addPiece(int Kind, StringRef Data);
  void addEvent(int Kind, int64_t Number);
  std::string nameEnumerator(int64_t Value) const;

  std::string Marker;
  const TypeTable &Types;
  uint64_t Volume = 0;
  /// The start of a record that was too long for one frame.
  std::string Partial;
  /// The pieces since the last event.
  std::string Text;
  /// One matchers::Role for each of its bytes.
  std::string Roles;
  /// The last value, until it is clear that it is not set aside.
  Printed Value;
  ListSorter Lists;
  int64_t FirstStepAt = 0;
  std::string Signature;
  Location Place;
  std::string ThrownType;
  int Cause = 0;
  /// The marks whose statements are running, and how often: one may call itself.
  std::map<int, unsigned> RunningStatements;
};

} // namespace docproof

#endif
