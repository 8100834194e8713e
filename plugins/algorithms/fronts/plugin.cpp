#include "evolution.hpp"
#include "nsga2.hpp"
#include "nsga3.hpp"
#include "sms_emoa.hpp"

METAOPT_PLUGIN(pareto::Evolution<pareto::Nsga2>, pareto::Evolution<pareto::Nsga3>, pareto::Evolution<pareto::SmsEmoa>)
