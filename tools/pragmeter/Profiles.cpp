#include "tools/pragmeter/Profiles.h"

#include "profile/ProfileWriter.h"
#include "support/InputError.h"

namespace pragmeter {

PathList findAll(const std::vector<std::string> &paths) {
  PathList files;
  for (const std::string &path : paths) {
    size_t before = files.size();
    findProfiles(path, files);
    if (files.size() == before)
      throw InputError(path + " holds no profile (*" + std::string(profileSuffix) +
                       "); run a measured program with PRAGMETER_OUTPUT set to it");
  }
  return files;
}

} // namespace pragmeter
